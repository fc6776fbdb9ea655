//! The convolutional net that reads a [`Strip`].
//!
//! It turns each [`STEP`] columns into one vector of features. From these, one head marks the middles of
//! characters, and another tells what stands at a given middle. It sees under two characters to each side, so it has
//! no spelling of its own. `crates/press` trains it.
//!
//! All sums are of integers, so every processor gives the same text.
//!
//! The weights file is little-endian. It holds the length of the classes' UTF-8 as a `u32`, and that text. Each layer
//! follows: its counts of outputs and inputs as `u32`s, a scale and a bias as `f32`s for each output, and then each
//! output's weights as `i8`s, in the order along, down, channel.

use std::sync::LazyLock;

use wide::{i16x8, i32x4};

use crate::strip::{HEIGHT, STEP, Strip};

pub static NET: LazyLock<Net> = LazyLock::new(|| Net::load(include_bytes!("weights.bin")));

/// An activation of 1, as an integer.
const UNIT: f32 = 256.0;

/// A convolution's kernel: its size and its padding, along and down, and its stride.
#[derive(Clone, Copy)]
struct Kernel([usize; 2], [usize; 2], usize);

const TRUNK: [Kernel; 4] = [
    Kernel([4, 4], [1, 1], 2),
    Kernel([4, 4], [1, 1], 2),
    Kernel([3, 3], [1, 1], 1),
    Kernel([1, HEIGHT / STEP], [0, 0], 1),
];
const RESIDUAL: Kernel = Kernel([3, 1], [1, 0], 1);

pub struct Net {
    /// In rising order.
    pub classes: Vec<char>,
    trunk: [Layer; TRUNK.len()],
    residuals: [Layer; 2],
    middles: Layer,
    characters: Layer,
}

/// What the net makes of a strip.
pub struct Features {
    steps: Activations,
    /// For each column, from 0 to 1: how near it is to the middle of a character.
    pub heat: Vec<f32>,
}

/// What stands at one place.
pub struct Recognition {
    /// The natural logarithm of each class's probability.
    pub odds: Vec<f32>,
    /// The logarithm of the odds that a blank follows.
    pub ends_word: f32,
    /// How far below their places in the strip the capitals' tops and the baseline really are.
    pub errors: [f32; 2],
}

impl Net {
    fn load(mut file: &[u8]) -> Self {
        let length = count(&mut file);
        let classes = String::from_utf8_lossy(take(&mut file, length)).chars().collect();
        let mut layer = || Layer::load(&mut file);
        let (trunk, residuals) = (std::array::from_fn(|_| layer()), std::array::from_fn(|_| layer()));
        Self { classes, trunk, residuals, middles: layer(), characters: layer() }
    }

    pub fn features(&self, strip: &Strip) -> Features {
        let values = strip.0.as_flattened().iter().map(|&ink| ink.into()).collect();
        let pixels = Activations { width: strip.0.len(), height: HEIGHT, channels: 1, values };
        let mut steps = self
            .trunk
            .iter()
            .zip(TRUNK)
            .fold(pixels, |input, (layer, kernel)| layer.convolve(&input, kernel));
        for layer in &self.residuals {
            let more = layer.convolve(&steps, RESIDUAL);
            steps
                .values
                .iter_mut()
                .zip(more.values)
                .for_each(|(value, more)| *value = value.saturating_add(more));
        }
        let mut heat = Vec::with_capacity(strip.0.len());
        self.middles.apply(&steps.values, &mut heat, |logit| 1.0 / (1.0 + libm::expf(-logit / UNIT)));
        Features { steps, heat }
    }

    /// What stands at each of these distances along the strip.
    pub fn recognise(&self, features: &Features, middles: &[f32]) -> Vec<Recognition> {
        let Activations { width, channels, ref values, .. } = features.steps;
        let between_steps = |middle: &f32| {
            let at = (middle / STEP as f32 - 0.5).clamp(0.0, width as f32 - 1.001);
            let (before, after) = values[at as usize * channels..][..2 * channels].split_at(channels);
            let share = at.fract();
            before.iter().zip(after).map(move |(&a, &b)| (f32::from(a) + f32::from(b - a) * share) as i16)
        };
        let mut logits = Vec::new();
        self.characters.apply(
            &Vec::from_iter(middles.iter().flat_map(between_steps)),
            &mut logits,
            |logit| logit / UNIT,
        );
        let recognition = |logits: &[f32]| {
            let (classes, others) = logits.split_at(self.classes.len());
            Recognition { odds: log_softmax(classes), ends_word: others[0], errors: [others[1], others[2]] }
        };
        logits.chunks(self.characters.affine.len()).map(recognition).collect()
    }
}

pub fn log_softmax(logits: &[f32]) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 =
        logits.iter().filter(|&&logit| logit > most - 12.0).map(|logit| libm::expf(logit - most)).sum();
    let norm = most + libm::logf(total);
    logits.iter().map(|logit| logit - norm).collect()
}

/// Column after column, each from the top down, with a value for each channel.
struct Activations {
    width: usize,
    height: usize,
    channels: usize,
    values: Vec<i16>,
}

struct Layer {
    inputs: usize,
    /// Each output's scale and bias.
    affine: Vec<[f32; 2]>,
    /// For each four outputs, and each eight inputs, their weights.
    weights: Vec<[i16x8; 4]>,
}

impl Layer {
    fn load(file: &mut &[u8]) -> Self {
        let (outputs, inputs) = (count(file), count(file));
        let affine = (0..outputs).map(|_| [(); 2].map(|()| f32::from_bits(count(file) as u32))).collect();
        let (rows, eights) = (take(file, outputs * inputs).as_chunks::<8>().0, inputs / 8);
        let eight =
            |at: usize| i16x8::new(rows.get(at).unwrap_or(&[0; 8]).map(|weight| (weight as i8).into()));
        let four = |at: usize| {
            std::array::from_fn(|output| eight((at / eights * 4 + output) * eights + at % eights))
        };
        Self { inputs, affine, weights: (0..outputs.div_ceil(4) * eights).map(four).collect() }
    }

    /// A convolution and a rectifier.
    fn convolve(&self, input: &Activations, Kernel(size, padding, stride): Kernel) -> Activations {
        let extent = |axis: usize, length: usize| (length + 2 * padding[axis] - size[axis]) / stride + 1;
        let (width, height, channels) = (extent(0, input.width), extent(1, input.height), self.affine.len());
        let column = input.height * input.channels;
        let (margin, run) = (padding[1] * input.channels, size[1] * input.channels);
        let padded_column = column + 2 * margin;
        let mut padded = vec![0; (input.width + 2 * padding[0]) * padded_column];
        for (to, from) in padded.chunks_mut(padded_column).skip(padding[0]).zip(input.values.chunks(column)) {
            to[margin..][..column].copy_from_slice(from);
        }

        // Few enough places at a time that their patches stay in the cache.
        const PLACES: usize = 12;
        let (mut values, mut patches) = (Vec::with_capacity(width * height * channels), Vec::new());
        for first in (0..width * height).step_by(PLACES) {
            patches.clear();
            for place in first..(first + PLACES).min(width * height) {
                let corner = (place / height * padded_column + place % height * input.channels) * stride;
                (0..size[0])
                    .for_each(|x| patches.extend_from_slice(&padded[corner + x * padded_column..][..run]));
            }
            self.apply(&patches, &mut values, |sum| (sum + 0.5).max(0.0) as i16);
        }
        Activations { width, height, channels, values }
    }

    /// Appends the outputs for each patch of inputs.
    fn apply<T: Copy + Default>(&self, patches: &[i16], results: &mut Vec<T>, activate: impl Fn(f32) -> T) {
        let (outputs, start) = (self.affine.len(), results.len());
        results.resize(start + patches.len() / self.inputs * outputs, T::default());
        for (weights, (group, affine)) in
            self.weights.chunks(self.inputs / 8).zip(self.affine.chunks(4).enumerate())
        {
            for (pair, results) in
                patches.chunks(2 * self.inputs).zip(results[start..].chunks_mut(2 * outputs))
            {
                let sums = products(weights, &pair[..self.inputs], &pair[pair.len() - self.inputs..]);
                for (sums, results) in sums.iter().zip(results.chunks_mut(outputs)) {
                    for ((sum, [scale, bias]), result) in
                        sums.iter().zip(affine).zip(&mut results[4 * group..])
                    {
                        *result = activate(sum.reduce_add() as f32 * scale + bias);
                    }
                }
            }
        }
    }
}

/// The dot products of four outputs' weights with two patches. Its eight sums stay in registers.
#[inline(always)]
fn products(weights: &[[i16x8; 4]], first: &[i16], second: &[i16]) -> [[i32x4; 4]; 2] {
    let mut sums = [[i32x4::ZERO; 4]; 2];
    for ((weights, &first), &second) in weights.iter().zip(first.as_chunks().0).zip(second.as_chunks().0) {
        for (output, weights) in weights.iter().enumerate() {
            sums[0][output] += weights.dot(i16x8::new(first));
            sums[1][output] += weights.dot(i16x8::new(second));
        }
    }
    sums
}

fn take<'a>(file: &mut &'a [u8], length: usize) -> &'a [u8] {
    file.split_off(..length).expect("the weights file is whole")
}

fn count(file: &mut &[u8]) -> usize {
    u32::from_le_bytes(take(file, 4).as_chunks().0[0]) as usize
}
