"""Times one fit with standard errors. The request is JSON; its columns come as doubles on standard input."""

import json
import statistics
import sys
import time

import numpy as np
from scipy.optimize import curve_fit

request = json.loads(sys.argv[1])
*inputs, y = np.frombuffer(sys.stdin.buffer.read()).reshape(-1, request["rows"]).copy()
x = inputs[0]


def by_curve_fit():
    starts = request["starts"]
    model = eval(f"lambda x, {', '.join(starts)}: {request['formula']}", vars(np).copy())

    def job():
        values, covariance = curve_fit(model, x, y, p0=list(starts.values()))
        return values, np.sqrt(np.diag(covariance))

    return job, lambda values: model(x, *values)


def by_polyfit():
    def job():
        values, covariance = np.polyfit(x, y, request["degree"], cov=True)
        return values, np.sqrt(np.diag(covariance))

    return job, lambda values: np.polyval(values, x)


def by_lstsq():
    degree = request["degree"]

    def design():
        # Powers by products, and columns kept contiguous: the quickest plain NumPy.
        powers = [np.polynomial.polynomial.polyvander(column, degree).T for column in inputs]
        return np.array([powers[0][i] * powers[1][j] for i in range(degree + 1) for j in range(degree + 1 - i)]).T

    def job():
        terms = design()
        values, (sse,), rank, _ = np.linalg.lstsq(terms, y)
        return values, np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)) * sse / (len(y) - rank))

    return job, lambda values: design() @ values


def repeat(job, is_enough):
    clock = time.process_time if request["cpu"] else time.perf_counter
    times = []
    begun = clock()
    while not times or not is_enough(1000 * (clock() - begun), len(times)):
        start = clock()
        result = job()
        times.append(1000 * (clock() - start))
    return times, result


job, predict = {"curve_fit": by_curve_fit, "polyfit": by_polyfit, "lstsq": by_lstsq}[request["peer"]]()
plan = request["plan"]
repeat(job, lambda spent, runs: spent >= plan["warmUp"])
times, (values, _) = repeat(job, lambda spent, runs: spent >= plan["atLeast" if runs >= plan["runs"] else "atMost"])
print(json.dumps({"ms": statistics.median_high(times), "sse": float(np.sum((y - predict(values)) ** 2))}))
