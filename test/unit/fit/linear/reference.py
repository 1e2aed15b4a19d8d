"""Makes reference.json: run `python reference.py > reference.json` with NumPy and mpmath installed."""

import itertools
import json

import mpmath as mp
import numpy as np

mp.mp.dps = 200
random = np.random.default_rng(7)


def exact(inputs, y, powers, sigma=None):
    """Least squares on these very doubles, by the normal equations at 200 digits."""
    scale = [1 / mp.mpf(s) for s in (np.ones(len(y)) if sigma is None else sigma)]
    points = zip(zip(*inputs), scale)
    a = mp.matrix([[w * mp.fprod(mp.mpf(v) ** k for v, k in zip(p, term)) for term in powers] for p, w in points])
    b = mp.matrix([w * mp.mpf(v) for v, w in zip(y, scale)])
    inverse = (a.T * a) ** -1
    values = inverse * a.T * b
    sse = mp.norm(b - a * values) ** 2
    errors = [mp.sqrt(inverse[j, j] * sse / (len(y) - len(powers))) for j in range(len(powers))]
    return {"values": [float(v) for v in values], "errors": [float(e) for e in errors], "sse": float(sse)}


def polynomial(x, degree, sigma=None):
    y = np.round(np.sin(np.linspace(0, 5, len(x))) + 0.05 * random.normal(size=len(x)), 4)
    columns = {"x": x, "y": y} | ({} if sigma is None else {"sigma": sigma})
    return {"columns": columns, "degree": degree, **exact([x], y, [[k] for k in range(degree + 1)], sigma)}


def sse(design, y):
    return float(np.sum((y - design @ np.linalg.lstsq(design, y)[0]) ** 2))


def leave_one_out(x, y, degree):
    errors = [y[i] - np.polyval(np.polyfit(np.delete(x, i), np.delete(y, i), degree), x[i]) for i in range(len(x))]
    return float(np.mean(np.square(errors)) / 2)


x, z = np.round(random.uniform(-1, 1, 40), 3), np.round(random.uniform(2, 4, 40), 3)
y = np.round(5 - 2 * x + 3 * z + 4 * x * z - 10 * x**3 + 0.3 * random.normal(size=40), 3)
cubic = [[total - k, k] for total in range(4) for k in range(total + 1)]
design = np.array([x**i * z**j for i, j in cubic]).T
spreads = design.std(axis=0)
ridge = lambda a, spread: np.linalg.solve(a.T @ a / 40 + 0.01 * np.diag(spread**2), a.T @ y / 40)
best_subsets = [
    min((sse(design[:, list(subset)], y), subset) for subset in itertools.combinations(range(10), size))
    for size in range(1, 11)
]
few = np.arange(9.0)
few_y = np.round(1 + few - 0.3 * few**2 + 0.2 * random.normal(size=9), 3)

reference = {
    "polynomials": {
        "years": polynomial(np.arange(1960.0, 2000), 6),
        "milliseconds": polynomial(1.7e12 + 6e4 * np.arange(30.0), 4),
        "weighted": polynomial(np.arange(25.0) / 4, 3, np.round(random.uniform(0.01, 1, 25), 3)),
        "bunched": polynomial(np.round(np.logspace(0, 3, 40), 2), 9),
        "high": polynomial(np.arange(60.0), 20),
    },
    "surface": {
        "columns": {"x": x, "z": z, "y": y},
        "powers": cubic,
        **exact([x, z], y, cubic),
        "ridge": ridge(design, spreads),
        "ridgeWithoutConstant": ridge(design[:, 1:4], spreads[1:4]),
        "bestSseBySize": [sse for sse, _ in best_subsets],
        "bestSubset": min(best_subsets, key=lambda best: 40 * np.log(best[0]) + np.log(40) * len(best[1]))[1],
    },
    "few": {"columns": {"x": few, "y": few_y}, "validation": [leave_one_out(few, few_y, d) for d in range(6)]},
}
print(json.dumps(reference, default=list))
