"""Trains the reader's net on rows from standard input, and writes the weights that `crates/scan` includes.

`src/rows.rs` writes the rows, and `crates/scan/src/net.rs` describes the net and its file.
"""

import argparse
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEIGHT, STEP, MOST = 240, 24, 4, 48
ROW = np.dtype([("ink", "u1", (WIDTH, HEIGHT)), ("band", "<f4", 2), ("labels", "<f4", (MOST, 3))])
BATCH = 24
FEATURES = 176
# Activations are integers with this many units to 1.
UNIT = 256


class Layer(nn.Module):
    """A convolution over (along, down), with batch normalisation and a rectifier."""

    def __init__(self, inputs: int, outputs: int, size: tuple[int, int], stride: int, padding: tuple[int, int]) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.02)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(self.convolution(x)), inplace=True)

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights by output, along, down and input, and the biases, with the normalisation folded in."""
        mean, variance = self.norm.get_buffer("running_mean"), self.norm.get_buffer("running_var")
        gain = self.norm.weight / (variance + self.norm.eps).sqrt()
        weights = self.convolution.weight * gain[:, None, None, None]
        return weights.permute(0, 2, 3, 1).flatten(1), self.norm.bias - mean * gain


class Net(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.trunk = [
            Layer(1, 32, (4, 4), 2, (1, 1)),
            Layer(32, 64, (4, 4), 2, (1, 1)),
            Layer(64, 64, (3, 3), 1, (1, 1)),
            Layer(64, FEATURES, (1, HEIGHT // STEP), 1, (0, 0)),
        ]
        self.residuals = [Layer(FEATURES, FEATURES, (3, 1), 1, (1, 0)) for _ in range(2)]
        self.layers = nn.ModuleList(self.trunk + self.residuals)
        # For each pixel of a step, whether a character's middle is there.
        self.middles = nn.Linear(FEATURES, STEP)
        # At a middle: the class, whether a word ends, and the errors of the capitals' top and the baseline.
        self.characters = nn.Linear(FEATURES, classes + 3)

    def forward(self, ink: Tensor) -> Tensor:
        x = ink[:, None].contiguous(memory_format=torch.channels_last)
        for layer in self.trunk:
            x = layer(x)
        for layer in self.residuals:
            x = x + layer(x)
        return x[..., 0].transpose(1, 2)


def losses(net: Net, rows: np.ndarray) -> dict[str, Tensor]:
    ink, band, labels = (torch.from_numpy(rows[name].copy()) for name in ("ink", "band", "labels"))
    features = net(ink / UNIT)
    classes, middles, ends_word = labels.unbind(2)

    offsets = torch.arange(WIDTH)[None, :, None] + 0.5 - middles.where(classes >= 0, -99)[:, None, :]
    heat = (-0.5 * (offsets.abs().amin(2).clamp(max=9) / 1.2) ** 2).exp()
    found = functional.binary_cross_entropy_with_logits(net.middles(features).flatten(1), heat)

    # The reader looks where it found the middle, which is not quite where it is.
    row, index = ((classes >= 0) & (middles > 4) & (middles < WIDTH - 4)).nonzero(as_tuple=True)
    at = ((middles[row, index] + 0.6 * torch.randn(len(row))) / STEP - 0.5).clamp(0, WIDTH // STEP - 1.001)
    read = net.characters(features[row, at.long()].lerp(features[row, at.long() + 1], at.frac()[:, None]))
    truth = classes[row, index].long()
    return {
        "middles": 6 * found,
        "classes": functional.cross_entropy(read[:, :-3], truth, label_smoothing=0.002),
        "words": 0.5 * functional.binary_cross_entropy_with_logits(read[:, -3], ends_word[row, index]),
        "band": 0.15 * functional.smooth_l1_loss(read[:, -2:], band[row] - torch.tensor([5.0, 19.0]), beta=0.5),
        "wrong": (read[:, :-3].argmax(1) != truth).float().mean(),
    }


def orthogonalised(update: Tensor) -> Tensor:
    """The step of the Muon optimiser (Jordan and others, 2024), by Newton-Schulz iteration."""
    x = update / (update.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x


def train(net: Net, batches: Iterable[np.ndarray], steps: int) -> Iterator[int]:
    """Yields the count of steps now and then."""
    momenta = {layer.convolution.weight: torch.zeros(()) for layer in net.trunk[1:] + net.residuals}
    adam = torch.optim.AdamW([p for p in net.parameters() if p not in momenta], betas=(0.9, 0.98), weight_decay=0.01)
    sums: dict[str, float] = {}
    for step, rows in zip(range(1, steps + 1), batches):
        rate = min(step / 50, 1.0, (1 - step / steps) / 0.7 + 0.01)
        loss = losses(net, rows)
        net.zero_grad()
        torch.stack([value for name, value in loss.items() if name != "wrong"]).sum().backward()
        adam.param_groups[0]["lr"] = 0.004 * rate
        adam.step()
        with torch.no_grad():
            for weight, momentum in momenta.items():
                assert weight.grad is not None
                gradient = weight.grad.flatten(1)
                momenta[weight] = 0.9 * momentum + gradient
                update = orthogonalised(gradient + 0.9 * momenta[weight]).view(weight.shape)
                weight.mul_(1 - 0.0004 * rate).sub_(update, alpha=0.02 * rate)
        sums = {name: sums.get(name, 0) + value.item() for name, value in loss.items()}
        if step % 250 == 0 or step == steps:
            print(step, *(f"{name} {total / 250:.4f}" for name, total in sums.items()), flush=True)
            sums = {}
            yield step


@torch.no_grad()
def weights_file(net: Net, alphabet: bytes) -> bytes:
    file = struct.pack("<I", len(alphabet)) + alphabet
    heads = [(head.weight.data, head.bias.data) for head in (net.middles, net.characters)]
    for weights, biases in [layer.folded() for layer in net.trunk + net.residuals] + heads:
        scales = weights.abs().amax(1).clamp(min=1e-8) / 127
        file += struct.pack("<II", *weights.shape)
        file += torch.stack([scales, biases * UNIT], 1).numpy().astype("<f4").tobytes()
        file += (weights / scales[:, None]).round().to(torch.int8).contiguous().numpy().tobytes()
    return file


def batches(stream: BinaryIO) -> Iterator[np.ndarray]:
    while True:
        yield np.frombuffer(stream.read(BATCH * ROW.itemsize), ROW)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument(
        "--state", type=Path, help="where the net is kept in full precision, and taken from if it is there"
    )
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    alphabet = sys.stdin.buffer.readline().rstrip(b"\n")
    net = Net(len(alphabet.decode()))
    for parameter in net.layers.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    if args.state and args.state.exists():
        net.load_state_dict(torch.load(args.state))
    for _ in train(net, batches(sys.stdin.buffer), args.steps):
        args.weights.write_bytes(weights_file(net, alphabet))
        if args.state:
            torch.save(net.state_dict(), args.state)


if __name__ == "__main__":
    main()
