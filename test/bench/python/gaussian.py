"""The script that a user would write to fit a peak in a CSV file, given good starting values."""

import json
import sys

import numpy as np
import pandas as pd
from scipy.optimize import curve_fit


def gaussian(x, c, h, m, s):
    return c + h * np.exp(-((x - m) ** 2) / (2 * s**2))


data = pd.read_csv(sys.argv[1])
x, y = data["x"].to_numpy(), data["y"].to_numpy()
values, covariance = curve_fit(gaussian, x, y, p0=json.loads(sys.argv[2]))
sse = np.sum((y - gaussian(x, *values)) ** 2)
print(json.dumps({"values": list(values), "errors": list(np.sqrt(np.diag(covariance))), "sse": sse}))
