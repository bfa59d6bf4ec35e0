"""The twin of src/onset/network.rs, in JAX."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from scenes import AGES, BANDS, FEATURE_UNIT, OVERALL, PER_BAND

Weights = dict[str, Any]

FILTERS, POOLS, UNITS = 12, 4, 32


def untrained(rng: np.random.Generator) -> Weights:
    def matrix(inputs: int, outputs: int) -> Any:
        return rng.normal(0, inputs**-0.5, (inputs, outputs))

    weights = {
        "filters": matrix(PER_BAND, FILTERS), "filter_biases": np.zeros(BANDS * FILTERS),
        "pooling": np.ones(BANDS * FILTERS),
        "mixing": matrix(POOLS * FILTERS + OVERALL, UNITS), "mixing_biases": np.zeros(UNITS),
        "from_input": matrix(UNITS, 3 * UNITS),
        # Some units start with a long memory.
        "input_biases": np.r_[-np.geomspace(0.1, 8, UNITS) + 0.5, np.zeros(2 * UNITS)],
        "from_memory": matrix(UNITS, 3 * UNITS), "memory_biases": np.zeros(3 * UNITS),
        "verdict": 0.3 * matrix(2 * UNITS, AGES + 1), "verdict_biases": np.r_[np.zeros(AGES), 4],
    }
    return {name: jnp.asarray(it, jnp.float32) for name, it in weights.items()}


def squash(value: Any) -> Any:
    return value * jax.lax.rsqrt(1 + value * value)


def scores(weights: Weights, memory: Any, features: Any, fading: float) -> tuple[Any, Any]:
    """`features` are bytes by frame, scene and feature, with the bands outermost. Also gives the new memory."""
    frames, scenes, _ = features.shape
    features = features.astype(jnp.float32) * FEATURE_UNIT
    per_band = features[..., :-OVERALL].reshape(-1, PER_BAND)
    answers = jax.nn.relu((per_band @ weights["filters"]).reshape(frames * scenes, -1) + weights["filter_biases"])
    pools = np.kron(np.repeat(np.eye(POOLS), BANDS // POOLS, axis=0), np.eye(FILTERS)) * POOLS / BANDS
    pooled = (answers @ (pools * weights["pooling"][:, None])).reshape(frames, scenes, -1)
    mixed = jnp.concatenate([pooled, features[..., -OVERALL:]], -1) @ weights["mixing"] + weights["mixing_biases"]
    inputs = jax.nn.relu(mixed)

    def step(memory: Any, new: Any) -> tuple[Any, Any]:
        old = memory @ weights["from_memory"] + weights["memory_biases"]
        gates = 0.5 + 0.5 * squash(new[:, : 2 * UNITS] + old[:, : 2 * UNITS])
        candidate = squash(new[:, 2 * UNITS :] + gates[:, UNITS:] * old[:, 2 * UNITS :])
        memory = fading * (memory + gates[:, :UNITS] * (candidate - memory))
        return memory, memory

    memory, memories = jax.lax.scan(step, memory, inputs @ weights["from_input"] + weights["input_biases"])
    return memory, jnp.concatenate([inputs, memories], -1) @ weights["verdict"] + weights["verdict_biases"]


def bands_outermost(features: Any) -> Any:
    per_band = features[:, :-OVERALL].reshape(-1, PER_BAND, BANDS).transpose(0, 2, 1)
    return np.concatenate([per_band.reshape(len(features), -1), features[:, -OVERALL:]], axis=1)


def packed(weights: Weights) -> bytes:
    """As src/onset/network.rs reads them."""
    w = {name: np.asarray(it) for name, it in weights.items()}
    by_filter = w["mixing"][:-OVERALL].reshape(POOLS, FILTERS, UNITS).transpose(1, 0, 2)
    parts = [w["filters"].T, w["filter_biases"].reshape(BANDS, -1).T, w["pooling"].reshape(BANDS, -1).T * POOLS / BANDS,
             by_filter, w["mixing"][-OVERALL:], w["mixing_biases"]]
    for matrix, biases in (("from_input", "input_biases"), ("from_memory", "memory_biases")):
        parts += np.split(np.vstack([w[matrix], w[biases]]), 3, axis=1)
    return b"".join(it.astype("<f4").tobytes() for it in [*parts, w["verdict"], w["verdict_biases"]])
