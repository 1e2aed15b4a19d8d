"""Writes reference.json: generated data, and what SciPy, statsmodels and lmfit make of it.

Run it from this folder, then format the result with `npm run format`.
"""

import json
import warnings

import lmfit
import numpy as np
import scipy
import statsmodels
import statsmodels.api as sm
from scipy import integrate, optimize, stats
from statsmodels.tools.eval_measures import aicc, bic

warnings.simplefilter("ignore")
random = np.random.default_rng(7)
TIGHT = dict(xtol=1e-15, ftol=1e-15, gtol=1e-15)


def csv(**columns):
    rows = zip(*columns.values())
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def noisy(values, sigma):
    return np.round(values + sigma * random.standard_normal(len(values)), 4)


def powers(x, degree):
    return np.vander(np.asarray(x, float), degree + 1, increasing=True)


def regression(result, at, weight=1, back=lambda value: value, log_jacobian=0):
    """The variance counts as a parameter in the information criteria."""
    band = result.get_prediction(at, weights=weight)
    n, k, likelihood = result.nobs, len(result.params) + 1, result.llf + log_jacobian
    errors = result.bse
    return dict(
        values=result.params,
        errors=errors,
        intervals=result.conf_int(),
        correlations=result.cov_params() / np.outer(errors, errors),
        r2=result.rsquared,
        aicc=aicc(likelihood, n, k),
        bic=bic(likelihood, n, k),
        confidence=back(band.conf_int()[0]),
        prediction=back(band.conf_int(obs=True)[0]),
    )


def least_squares(residuals, start):
    """The optimum, its covariance and Student's t, with derivatives by complex steps."""
    result = optimize.least_squares(residuals, start, jac="cs", **TIGHT)
    freedom = len(result.fun) - len(start)
    variance = 2 * result.cost / freedom
    return result.x, variance * np.linalg.inv(result.jac.T @ result.jac), stats.t.ppf(0.975, freedom), variance


def error_of(quantity, values, covariance):
    gradient = np.array([quantity(values + 1e-30j * unit).imag / 1e-30 for unit in np.eye(len(values))])
    return np.sqrt(gradient @ covariance @ gradient)


cases = {}
x = np.arange(1, 25) / 2

y = noisy(2 + 3 * x - 0.2 * x**2, 0.8)
result = sm.OLS(y, powers(x, 2)).fit()
band = lambda at, obs: result.get_prediction(powers([at], 2)).conf_int(obs=obs)[0]
ends = lambda obs: [optimize.brentq(lambda at: band(at, obs)[side] - 9, 0, 7, xtol=1e-13) for side in (1, 0)]
cases["quadratic"] = dict(
    data=csv(x=x, y=y),
    **regression(result, powers([4], 2)),
    slopeAt4=result.t_test([0, 1, 8]).conf_int()[0],
    areaFrom2To6=result.t_test([4, 16, 208 / 3]).conf_int()[0],
    crossingsOf9=sorted(np.roots((result.params - [9, 0, 0])[::-1])),
    confidenceOf9=ends(False),
    predictionOf9=ends(True),
)

sigma = np.round(0.1 + 0.1 * x, 4)
y = noisy(1 + 2 * x, 1.5 * sigma)
data = csv(x=x, y=y, sigma=sigma)
result = sm.WLS(y, powers(x, 1), weights=sigma**-2).fit()
cases["weighted"] = dict(data=data, **regression(result, powers([4], 1), weight=0.5**-2))
values, covariance = optimize.curve_fit(lambda x, a, b: a + b * x, x, y, sigma=sigma, absolute_sigma=True, **TIGHT)
errors = np.sqrt(np.diag(covariance))
intervals = np.transpose(stats.norm.interval(0.95, values, errors))
cases["absolute"] = dict(data=data, values=values, errors=errors, intervals=intervals)

y = np.round(np.exp(noisy(0.5 + 0.3 * x, 0.15)), 4)
result = sm.OLS(np.log(y), powers(x, 1)).fit()
cases["leftSide"] = dict(
    data=csv(x=x, y=y), **regression(result, powers([4], 1), back=np.exp, log_jacobian=-np.log(y).sum())
)

# Scatter that grows as y or as its root is the quasi-likelihood of the gamma and the Poisson family.
for name, family, y in [
    ("proportional", sm.families.Gamma, noisy(1 + 4 * x, 0.1 * (1 + 4 * x))),
    ("sqrt", sm.families.Poisson, random.poisson(3 + 6 * x)),
]:
    result = sm.GLM(y, powers(x, 1), family(sm.families.links.Identity())).fit(scale="X2", tol=1e-14, use_t=True)
    band = result.get_prediction(powers([4], 1))
    mean, t = band.predicted_mean[0], stats.t.ppf(0.975, result.df_resid)
    reach = t * np.sqrt(band.se_mean[0] ** 2 + result.scale * result.family.variance(mean))
    cases[name] = dict(data=csv(x=x, y=y), values=result.params, errors=result.bse, prediction=[mean - reach, mean + reach])

y = noisy(1 + 2 * x, 0.3)
y[[5, 12, 17]] += [6, -5, 9]
# The median leaves out the smallest residual, as ours does for two parameters.
scale = lambda residuals: np.median(np.sort(np.abs(residuals))[1:]) / stats.norm.ppf(0.75)
model = sm.RLM(y, powers(x, 1), sm.robust.norms.TukeyBiweight())
model._estimate_scale = scale
result = model.fit(conv="coefs", tol=1e-13, maxiter=500)
cases["robust"] = dict(data=csv(x=x, y=y), values=result.params, errors=result.bse)

decay = lambda x, a, k, c: a * np.exp(-k * x) + c
y = noisy(decay(x, 10, 0.4, 2), 0.2)
result = lmfit.Model(decay).fit(y, x=x, a=10, k=0.4, c=2, fit_kws=dict(xtol=1e-15, ftol=1e-15))
mean = result.eval(x=np.array([4.0]))[0]
reach = result.eval_uncertainty(x=np.array([4.0]), sigma=0.95, dscale=1e-4)[0]
cases["decay"] = dict(
    data=csv(x=x, y=y),
    values=[p.value for p in result.params.values()],
    errors=[p.stderr for p in result.params.values()],
    r2=result.rsquared,
    confidence=[mean - reach, mean + reach],
    prediction=[mean - result.dely_predicted[0], mean + result.dely_predicted[0]],
    area=integrate.quad(lambda at: decay(at, **result.best_values), x[0], x[-1])[0],
)

y = noisy(20 * x / (3 + x), 1)
values, covariance, t, _ = least_squares(lambda p: p[0] * x / (np.exp(p[1]) + x) - y, [20, 1])
cases["saturation"] = dict(data=csv(x=x, y=y), halfway=np.exp(values[1] + np.array([-t, t]) * np.sqrt(covariance[1, 1])))

group, at = np.repeat([0, 1, 2], 8), np.tile(x[::3], 3)
y = noisy(decay(at, np.array([10, 6, 15])[group], 0.4, np.array([2, 1, 0])[group]), 0.2)
data = csv(group=np.array(["A", "B", "C"])[group], x=at, y=y)
curve = lambda p, at, group: decay(at, p[1 + group], p[0], p[4 + group])
values, covariance, t, variance = least_squares(lambda p: curve(p, at, group) - y, [0.4, 10, 6, 15, 2, 1, 0])
order = [[1 + g, 0, 4 + g] for g in range(3)]
reach = t * error_of(lambda p: curve(p, 4, 1), values, covariance)
cases["shared"] = dict(
    data=data,
    values=values[order],
    errors=np.sqrt(np.diag(covariance))[order],
    confidenceOfB=[curve(values, 4, 1) - reach, curve(values, 4, 1) + reach],
)

made_with = {module.__name__: module.__version__ for module in (np, scipy, statsmodels, lmfit)}
with open("reference.json", "w") as file:
    json.dump(dict(madeWith=made_with, **cases), file, default=lambda array: array.tolist())
