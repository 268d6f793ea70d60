"""Train the networks that read a picture, from nothing, and write their weights into `sudoku/photo/`.

    python -m tests.training.train digits LIST.tsv FOLDER
    python -m tests.training.train cages

It needs torch, mlxtend and the Debian packages in fonts.txt. FOLDER holds each picture as REPOSITORY/PATH.

`cages` makes totals.npz and borders.npz. The digits.npz in use is older than this version of `digits`: the script of
commit 8a29afc makes weights from nothing, and that of f90f379 goes on from them.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sudoku.photo import network
from tests.training import cage_samples, samples

SEED, BATCH, COPIES = 1, 128, 4
BOARDS, OVERWRITTEN_BOARDS, CAGED_BOARDS = 8000, 150, 3500
STEPS = {network.DIGITS: 12_000, network.TOTALS: 5000, network.BORDERS: 4000}
FASTEST_RATE = 4e-3  # of learning
LEARNT = 0.01  # the loss under which a patch has little more to teach
REVISED = 0.25  # the share of such patches that each later round takes
LAST_STEPS = 600  # these take all patches alike, so that the likelihoods are true to them


def joined(parts):
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def digit_samples(listing, folder):
    parts = [samples.synthetic((SEED, board)) for board in range(BOARDS)]
    for number, row in enumerate(samples.train_rows(listing)):
        parts += samples.real((SEED, 0, number), row, folder, COPIES)
    parts += [samples.overwritten((SEED, 1, board)) for board in range(OVERWRITTEN_BOARDS)]
    return {network.DIGITS: joined(parts)}


def killer_samples():
    corners, borders = zip(*(cage_samples.synthetic((SEED, 2, board)) for board in range(CAGED_BOARDS)), strict=True)
    return {network.BORDERS: joined(borders), network.TOTALS: joined(corners)}


def new_model(design, height, width):
    layers, channels = [], 2
    for wider, window, stride in design.convolutions:
        convolution = nn.Conv2d(channels, wider, window, stride, window // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(wider), nn.ReLU()]
        channels, height, width = wider, -(-height // stride), -(-width // stride)
    hidden = nn.Linear(channels * height * width, design.hidden)
    output = nn.Linear(design.hidden, design.choices + design.questions)
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.15), hidden, nn.ReLU(), output)


def losses_of(design, scores, labels):
    """One for each patch. Its labels are the right choice, and then the answer to each question."""
    choices, questions = scores[:, : design.choices], scores[:, design.choices :]
    loss = functional.cross_entropy(choices, labels[:, 0], ignore_index=samples.UNKNOWN, reduction="none")
    known = (labels[:, 1:] != samples.UNKNOWN).float()
    own = functional.binary_cross_entropy_with_logits(questions, labels[:, 1:] * known, known, reduction="none")
    return loss + 0.5 * own.sum(1)


def with_hands_guessed(labels, scores):
    """Later on, the network's own firm opinion says which real digits are handwritten."""
    (digits, hands, upright), opinion = labels.T, scores[:, network.DIGITS.choices].detach()
    is_guessed = (hands == samples.UNKNOWN) & (digits > 0) & (opinion.abs() > 2)
    return torch.stack([digits, torch.where(is_guessed, (opinion > 0).long(), hands), upright], 1)


def as_input(values):
    return values.permute(0, 3, 1, 2).float() / 64


def shifted(batch):
    """Moved by up to a pixel, and with its contrast changed a little."""
    batch = torch.roll(batch, torch.randint(-1, 2, (2,)).tolist(), (2, 3))
    return batch * (0.8 + 0.4 * torch.rand(len(batch), 1, 1, 1))


def batches(losses, steps):
    """The patches of each step. A round takes those whose latest loss is high, and a few of the others."""
    step = 0
    while step < steps - LAST_STEPS:
        wanted = torch.nonzero((losses > LEARNT) | (torch.rand(len(losses)) < REVISED))[:, 0]
        for batch in wanted[torch.randperm(len(wanted))].split(BATCH)[:-1][: steps - LAST_STEPS - step]:
            step += 1
            yield batch
    yield from torch.randint(len(losses), (LAST_STEPS, BATCH))


def train(design, values, labels):
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # so that the sums are made in one order
    model, steps = new_model(design, *values.shape[1:3]), STEPS[design]
    values, labels = torch.from_numpy(values), torch.from_numpy(labels).long()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, FASTEST_RATE, total_steps=steps, pct_start=0.1)
    recent, latest_losses = 0.0, torch.ones(len(values))
    for step, picked in enumerate(batches(latest_losses, steps)):
        scores = model(shifted(as_input(values[picked])).contiguous())
        guesses_hands = design is network.DIGITS and step > steps // 3
        losses = losses_of(
            design, scores, with_hands_guessed(labels[picked], scores) if guesses_hands else labels[picked]
        )
        latest_losses[picked], loss = losses.detach(), losses.mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent += loss.item() / 500
        if step % 500 == 499:
            print(f"{design.name}, step {step + 1}: loss {recent:.4f}", flush=True)
            recent = 0.0
    return model.eval()


def save(design, model, path):
    """In the order of axes that `network.run` uses, with the normalisation folded in."""
    weights = {}
    for layer in range(len(design.convolutions)):
        fused = nn.utils.fuse_conv_bn_eval(model[3 * layer], model[3 * layer + 1])
        weights |= {f"w{layer}": fused.weight.permute(2, 3, 1, 0), f"b{layer}": fused.bias}
    hidden, output = model[-3], model[-1]
    by_channel = hidden.weight.reshape(design.hidden, design.convolutions[-1][0], -1)
    weights |= {"hidden_w": by_channel.permute(2, 1, 0).reshape(-1, design.hidden), "hidden_b": hidden.bias}
    weights |= {"output_w": output.weight.T, "output_b": output.bias}
    np.savez_compressed(path, **{name: value.detach().numpy().astype(np.float16) for name, value in weights.items()})


def main(part, *arguments):
    cv2.setNumThreads(1)
    gathered = {"digits": digit_samples, "cages": killer_samples}[part](*arguments)
    for design, (values, labels) in gathered.items():
        save(design, train(design, values, labels), Path(network.__file__).with_name(f"{design.name}.npz"))


if __name__ == "__main__":
    main(*sys.argv[1:])
