"""train.py SHARE OUT COMMAND...: trains the microphone's network, and writes its weights to OUT.

SHARE holds Debian's sounds, and COMMAND turns sound into features. Start it through train.sh.
"""

import sys
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import library
import network
import numpy as np
import optax
import scenes
from scenes import AGES, FRAMES

SCENES = 7000
# The steps, highest learning rate and fading of memory in each round. For the second, so many scenes give way to rare ones.
ROUNDS = (50_000, 0.006, 1.0), (9000, 0.002, 0.999)
RARE_SCENES = 2600
# A step learns from this many frames of this many scenes. Each scene's memory runs on from its last turn.
SPAN, BATCH = 64, 64
# The last feature is above this only as a stream begins.
FIRST_FRAMES_YOUTH = 120


def loss(weights: network.Weights, memory: Any, features: Any, ages: Any, fading: float) -> tuple[Any, Any]:
    memory, scores = network.scores(weights, memory, features, fading)
    chances = jax.nn.log_softmax(scores)
    # To be a frame out is hardly wrong.
    off = jnp.abs(jnp.arange(AGES + 1) - ages[..., None])
    is_same_kind = (jnp.arange(AGES + 1) == AGES) == (ages[..., None] == AGES)
    credit = jnp.where(is_same_kind, -0.7 * off**2, -30.0)
    of_age = jax.nn.logsumexp(chances + credit, -1) * (ages != scenes.ANY_AGE)
    # Whether there was a stroke matters more than when. Its first and last frames cannot tell.
    of_stroke = jnp.where(ages == AGES, chances[..., -1], jax.nn.logsumexp(chances[..., :-1], -1))
    return -(0.3 * of_age + of_stroke * (ages > 0) * (ages != AGES - 1)).mean(), memory


def fit(rng: np.random.Generator, weights: network.Weights, features: Any, ages: Any, steps: int,
        highest_rate: float, fading: float) -> network.Weights:
    rate = optax.warmup_cosine_decay_schedule(0, highest_rate, 200, steps, 1e-4)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.contrib.muon(rate, weight_decay=0.01))
    state = optimiser.init(weights)

    def learn(weights: network.Weights, state: Any, *batch: Any) -> Any:
        (cost, memory), slopes = jax.value_and_grad(loss, has_aux=True)(weights, *batch, fading)
        changes, state = optimiser.update(slopes, state, weights)
        return optax.apply_updates(weights, changes), state, memory, cost

    step = jax.jit(learn)
    memories = np.zeros((len(ages), network.UNITS), np.float32)
    places, costs = rng.integers(FRAMES // SPAN, size=len(ages)) * SPAN, []
    for number in range(1, steps + 1):
        chosen = rng.choice(len(ages), BATCH, replace=False)
        frames = places[chosen] + np.arange(SPAN)[:, None]
        batch = features[chosen, frames]
        memories[chosen[batch[0, :, -1] > FIRST_FRAMES_YOUTH]] = 0
        weights, state, memories[chosen], cost = step(weights, state, memories[chosen], batch,
                                                      ages[chosen, frames].astype(np.int32))
        places[chosen] = (places[chosen] + SPAN) % FRAMES
        costs.append(float(cost))
        if number % 1000 == 0:
            print(f"step {number}: loss {np.mean(costs[-1000:]):.4f}", flush=True)
    return weights


def main() -> None:
    sounds, command = library.load(Path(sys.argv[1])), sys.argv[3:]
    features = np.zeros((SCENES, FRAMES, scenes.BANDS * scenes.PER_BAND + scenes.OVERALL), np.int8)
    ages = np.zeros((SCENES, FRAMES), np.int8)

    def make(count: int, is_rare: bool) -> None:
        for place in range(count):
            heard, ages[place] = scenes.example(place + SCENES * is_rare, sounds, command, is_rare)
            features[place] = network.bands_outermost(heard)

    make(SCENES, False)
    rng = np.random.default_rng(1)
    weights = fit(rng, network.untrained(rng), features, ages, *ROUNDS[0])
    make(RARE_SCENES, True)
    Path(sys.argv[2]).write_bytes(network.packed(fit(np.random.default_rng(2), weights, features, ages, *ROUNDS[1])))


if __name__ == "__main__":
    main()
