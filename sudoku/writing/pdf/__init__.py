"""Drawing in a PDF: `pages` and `grid` serve both the `booklet` and the pictures of `steps`."""
