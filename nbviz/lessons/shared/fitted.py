"""Fits that several lessons draw, kept on the data set."""

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import FullGaussian
from nbviz.model.arithmetic import Floats
from nbviz.model.family import Family


@cached_per_dataset
def log_densities(data: Dataset, name: str, family: Family) -> Floats:
    """Each class's log density at each stop of the measurement's slider."""
    likelihood = data.model(((name, family),)).likelihoods[name]
    return np.asarray(likelihood.log_likelihood(np.array(data.grid(name).nodes)))


@cached_per_dataset
def full_gaussian(data: Dataset, across: Column, up: Column) -> FullGaussian:
    return FullGaussian.fit(data.rows, data.target.name, [across.name, up.name])
