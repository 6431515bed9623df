"""What the course's models share: examples, a linear score and a ridge penalty."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import Array, examples, parameters, positive

Rows = NDArray[np.intp] | slice


class LinearModel:
    """J(θ) = mean loss of the scores θ₀ + θ₁x₁ + … + θₙxₙ, plus ridge/2 · (θ₁² + … + θₙ²).

    A subclass gives the loss of one example, and its slope with respect to the score.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, ridge: float = 0.0) -> None:
        self.x, self.y = examples(x, y)
        self.ridge = positive(ridge, "ridge", or_zero=True)
        self.m = len(self.y)
        self.size = self.x.shape[1] + 1

    def loss(self, scores: Array, y: Array) -> Array:
        raise NotImplementedError

    def loss_slope(self, scores: Array, y: Array) -> Array:
        raise NotImplementedError

    def cost(self, theta: ArrayLike) -> float:
        return float(self.costs(parameters(theta, self.size)[np.newaxis])[0])

    def costs(self, thetas: Array) -> Array:
        """J at each row of `thetas`, a few rows at a time so that memory stays small."""
        blocks = np.array_split(thetas, min(len(thetas), 1 + len(thetas) * self.m // 20_000))
        losses = [self.loss(t[:, :1] + t[:, 1:] @ self.x.T, self.y).mean(axis=1) for t in blocks]
        return np.concatenate(losses) + self.ridge / 2 * (thetas[:, 1:] ** 2).sum(axis=1)

    def gradient(self, theta: ArrayLike, rows: Rows | None = None) -> Array:
        """The gradient of J, over all the examples or over the chosen `rows`."""
        theta = np.asarray(theta)
        if theta.shape != (self.size,):
            parameters(theta, self.size)  # Slow, so it is only called to word the refusal.
        x, y = (self.x, self.y) if rows is None else (self.x[rows], self.y[rows])
        slopes = self.loss_slope(theta[0] + x.dot(theta[1:]), y) / len(y)
        gradient = np.empty(self.size)
        gradient[0] = slopes.sum()
        gradient[1:] = slopes.dot(x) + self.ridge * theta[1:]
        return gradient
