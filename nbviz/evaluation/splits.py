"""Seeded, stratified ways to divide rows into a training part and a test part."""

import numpy as np

from nbviz.model.arithmetic import Ints, require_whole

Split = tuple[Ints, Ints]  # training rows, test rows


def shuffle_within_classes(truth: Ints, seed: int) -> Ints:
    """Row numbers, class by class. Any evenly spaced pick from them is stratified."""
    require_whole(seed, "The seed", least=0)
    # NumPy keeps a bit generator's raw stream the same in every release, unlike its shuffles,
    # so a shared link goes on showing the same split.
    return np.lexsort((np.random.PCG64(seed).random_raw(len(truth)), truth))


def hold_out(order: Ints, held: int) -> Split:
    """Hold out `held` evenly spaced rows."""
    picked = (2 * np.arange(held) + 1) * len(order) // (2 * held)
    return np.delete(order, picked), order[picked]


def at_most(order: Ints, most: int) -> Ints:
    return order if len(order) <= most else hold_out(order, most)[1]


def k_folds(order: Ints, folds: int) -> list[Split]:
    """Row i of the order goes to fold i mod `folds`. Each fold is the test part once."""
    parts = [slice(first, None, folds) for first in range(folds)]
    return [(np.delete(order, part), order[part]) for part in parts]
