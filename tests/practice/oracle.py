"""A second student: it reads the printed question and works it with textbook formulas.

Nothing here comes from nbviz. Each solver returns the key and every mistake that it can make,
as (name, value) pairs.
"""

import html
import math
import re
from fractions import Fraction
from statistics import NormalDist, pvariance, variance

from scipy.stats import beta

NUMBER = r"(−?\d[\d,]*(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
AND = " and (?:the |(?=“))"
PHI = NormalDist()


def number(text):
    return Fraction(text.replace(" × 10", "e").translate(PLAIN))


def find(pattern, text):
    return [number(found) for found in re.search(pattern.replace("#", NUMBER), text).groups()]


class Printed:
    def __init__(self, page):
        def texts(pattern, within):
            return [html.unescape(found) for found in re.findall(pattern, within)]

        self.text = " ".join(texts("<p>(.*?)</p>", page)).replace("does not contain “", "no “")
        lines = [
            texts("<t[hd][^>]*>(.*?)</t[hd]>", row) for row in re.findall("<tr>.*?</tr>", page)
        ]
        self.header = lines[0][1:] if lines else []
        self.labels = [line[0] for line in lines[1:]]
        self.rows = [[number(cell) for cell in line[1:]] for line in lines[1:]]

    def after(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[1]

    @property
    def asked(self):
        return self.after(r".* that (.*)\?$")


def which(headings, clause):
    """The position of the heading that a clause ends with, or None."""
    # An upload's labels are quoted: “group” is “0” is the row headed group = 0.
    forms = clause, clause.removesuffix("”"), clause.replace("” is “", " = ").strip("“”")
    endings = [heading for heading in headings if any(form.endswith(heading) for form in forms)]
    return headings.index(max(endings, key=len)) if endings else None


def over(top, bottom):
    return top / bottom if bottom else math.inf


def share(weights, i=0):
    return over(weights[i], sum(weights))


def bayes(priors, likelihoods, i=0):
    joints = [p * each for p, each in zip(priors, likelihoods, strict=True)]
    key = share(joints, i)
    slips = [
        ("REVERSED", likelihoods[i]),
        ("BASE_RATE", share(likelihoods, i)),
        ("JOINT", joints[i]),
        ("ODDS", joints[i] / (sum(joints) - joints[i])),
        ("NO_UPDATE", priors[i]),
    ]
    return key, slips + [("OTHER_CLASS", joints[i - 1] / sum(joints))] * (len(joints) == 2)


def frequencies(page):
    base, hit, alarm = find(
        r"for #% of the.* For #% of those.* For #% of all the others", page.text
    )
    return bayes([base / 100, 1 - base / 100], [hit / 100, alarm / 100])


def joint_table(page):
    classes, outcomes = page.labels[:-1], page.header[:-1]
    told = page.after(r"You are told that (.*)\. What")
    by_row = (told and page.after(r"by (.*?)(?:,| and)") in told) or told in classes
    if not told:
        down, across = re.split(AND, page.asked)
    else:
        down, across = (told, page.asked) if by_row else (page.asked, told)
    i, j = which(classes, down), which(outcomes, across)
    body = [row[:-1] for row in page.rows[:-1]]
    cell, row, column = body[i][j], sum(body[i]), sum(each[j] for each in body)
    total = sum(map(sum, body))
    assert (page.rows[i][-1], page.rows[-1][j], page.rows[-1][-1]) == (row, column, total)
    if not told:
        return cell / total, [
            ("CONDITION", cell / row),
            ("CONDITION", cell / column),
            ("ODDS", cell / (total - cell)),
            ("UNION", (row + column - cell) / total),
        ]
    given, other = (row, column) if by_row else (column, row)
    return cell / given, [
        ("REVERSED", cell / other),
        ("CONDITION" if by_row else "JOINT", cell / total),
        ("ODDS", cell / (given - cell)),
        ("NO_UPDATE", other / total),
    ]


def total_probability(page):
    priors, likelihoods = zip(*page.rows, strict=True)
    assert sum(priors) == 1
    pieces = [p * each for p, each in page.rows]
    return sum(pieces), [
        ("UNION", math.prod(pieces)),
        ("ADDED", sum(likelihoods)),
        ("BASE_RATE", sum(likelihoods) / len(likelihoods)),
    ]


def categorical(page):
    total = sum(size for size, _ in page.rows)
    priors = [size / total for size, _ in page.rows]
    return bayes(priors, [n / size for size, n in page.rows], which(page.labels, page.asked))


def estimating_a_variance(page):
    (values,) = page.rows
    key, other = pvariance(values), variance(values)
    if "unbiased" in page.text:
        key, other = other, key
    squares = len(values) * pvariance(values)
    return key, [("BESSEL", other), ("VARIANCE", math.sqrt(key)), ("NO_DIVISOR", squares)]


def density(distance, sd):
    return NormalDist(0, sd).pdf(distance)


def gaussian(page):
    mean, spread, x = find(r"with mean #.* and (?:standard deviation|variance) #.* is #", page.text)
    given_sd = "standard deviation" in page.text
    sd, distance = float(spread) if given_sd else math.sqrt(spread), float(x - mean)
    slips = [
        ("TAIL", PHI.cdf(distance / sd)),
        ("TAIL", PHI.cdf(-distance / sd)),
        ("VARIANCE", density(distance, sd * sd)),
        ("NO_WIDTH", PHI.pdf(distance / sd)),
    ]
    return density(distance, sd), slips + [("VARIANCE", density(distance, sd**0.5))] * given_sd


def two_features(page):
    i, priors = which(page.header, page.asked), page.rows[0]
    observed = re.split(AND, page.after(r"For a new \w+, (.*)\. What"))
    lines = iter(zip(page.labels[1:], page.rows[1:], strict=True))
    rates, curves = [], []
    for clause in observed:
        label, row = next(lines)
        if label.endswith(": mean"):
            (x,) = find(" is #", clause)
            sds = next(lines)[1]
            curves.append([(float(x - m), float(sd)) for m, sd in zip(row, sds, strict=True)])
        else:
            rates.append(row)

    def factors(likelihood):
        return rates + [[likelihood(*each) for each in curve] for curve in curves]

    def combined(likelihood):
        return [math.prod(each) for each in zip(*factors(likelihood), strict=True)]

    def weighted(likelihoods, power=1):
        return [p**power * each for p, each in zip(priors, likelihoods, strict=True)]

    right = combined(density)
    key, slips = bayes(priors, right, i)
    margins = math.prod(sum(weighted(each)) for each in factors(density))
    slips.append(("INDEPENDENT", weighted(right)[i] / margins))
    slips.append(("PRIOR_TWICE", share(weighted(right, 2), i)))
    if not curves:
        return key, [*slips, ("ADDED", share(weighted(map(sum, zip(*rates, strict=True))), i))]

    # With the variance for the sd the heights can underflow, so this one is worked in logs.
    logs = [math.log(p * math.prod(row[k] for row in rates)) for k, p in enumerate(priors)]
    for curve in curves:
        for k, (distance, sd) in enumerate(curve):
            logs[k] -= (distance / sd**2) ** 2 / 2 + math.log(sd**2)
    return key, [
        *slips,
        ("TAIL", share(weighted(combined(lambda d, sd: PHI.cdf(d / sd))), i)),
        ("VARIANCE", share([math.exp(x - max(logs)) for x in logs], i)),
    ]


def smoothing(page):
    (alpha,) = find("α = #", page.text)
    across, down = page.after(r"likelihood P\((.*)\)\?$").split(" | ")
    i, j = which(page.labels, down), which(page.header, across)
    n, size, column = page.rows[i][j], sum(page.rows[i]), sum(row[j] for row in page.rows)
    k, classes = len(page.header), len(page.labels)
    return (n + alpha) / (size + k * alpha), [
        ("UNSMOOTHED", n / size),
        ("REVERSED", (n + alpha) / (column + classes * alpha)),
        *(("SMOOTHED_TOTAL", (n + alpha) / (size + m * alpha)) for m in {0, 1, classes} - {k}),
    ]


def odds(page):
    a, b, top, bottom = find(r"are # to #\..*\) = # and .*\) = #\.", page.text)
    after = a * top / (b * bottom)
    slips = [("BASE_RATE", top / bottom), ("NO_UPDATE", a / b), ("OTHER_CLASS", 1 / after)]
    if a < b:
        slips.append(("ODDS", a / b * top / ((1 - a / b) * bottom)))
    if "What are the odds" in page.text:
        return after, [*slips, ("ODDS", after / (1 + after))]
    return after / (1 + after), [*((name, x / (1 + x)) for name, x in slips), ("ODDS", after)]


def logs(page):
    if page.header == ["Probability"]:
        prior, *likelihoods = (row[0] for row in page.rows)
        joint, summed = prior * math.prod(likelihoods), sum(map(math.log, likelihoods))
        return math.log(joint), [
            ("PRIOR_TIMES_LOGS", prior * summed),
            ("LOGS", prior + summed),
            ("BASE_RATE", summed),
            ("LOG_BASE", math.log10(joint)),
            ("LOGS", joint),
        ]
    i = which(page.labels, page.asked)
    priors, sums = zip(*page.rows, strict=True)
    key, slips = bayes(priors, [math.exp(x) for x in sums], i)
    scores = [math.log(p) + x for p, x in page.rows]
    return key, [
        *(slip for slip in slips if slip[0] not in ("REVERSED", "NO_UPDATE")),
        ("PRIOR_TIMES_LOGS", share([math.exp(p * x) for p, x in page.rows], i)),
        ("JOINT", scores[i]),
        ("LOGS", share(scores, i)),
    ]


def confusion(page):
    wanted = page.after(r"What is the (precision|recall|accuracy|F1|specificity)")
    total = sum(map(sum, page.rows))
    accuracy = sum(row[k] for k, row in enumerate(page.rows)) / total

    def figures(k):
        hits, true, called = page.rows[k][k], sum(page.rows[k]), sum(row[k] for row in page.rows)
        precision, recall = hits / called, hits / true
        return {
            "precision": precision,
            "recall": recall,
            "accuracy": accuracy,
            "F1": 2 / (1 / precision + 1 / recall),
            "specificity": 1 - (called - hits) / (total - true),
        }

    if wanted == "accuracy":
        recalls = [row[k] / sum(row) for k, row in enumerate(page.rows)]
        return accuracy, [
            ("METRIC", sum(recalls) / len(recalls)),
            ("METRIC", 1 - accuracy),
        ]
    found = figures(which(page.labels, page.text[:-1]))
    return found[wanted], [
        ("REVERSED" if {wanted, other} == {"precision", "recall"} else "METRIC", found[other])
        for other in ("precision", "recall", "accuracy")
        if other != wanted
    ]


def trials(page):
    return find(r"you see # .*\. For # of them", page.text.replace("For none", "For 0"))


def mle(page):
    if "Gaussian" in page.text:
        (squares,) = find("add up to #", page.text)
        (n,) = find(r"(?:of|for) # \w+ (?:whose|where|with)", page.text)
        return math.sqrt(squares / n), [
            ("BESSEL", math.sqrt(squares / (n - 1))),
            ("VARIANCE", squares / n),
            ("NO_DIVISOR", math.sqrt(squares)),
        ]
    n, k = map(int, trials(page))
    height, best = peak(k, n - k)
    return best, [
        ("MAP_AND_MLE", peak(k + 1, n - k + 1)[1]),
        ("PEAK_HEIGHT", height),
        ("ODDS", best / (1 - best)),
    ]


def peak(i, j):
    """The height and the place of the peak of θ^i (1 − θ)^j, by trying every likely fraction."""
    tried = {
        Fraction(top, bottom) for bottom in (i + j, i + j + 2, 60) for top in range(bottom + 1)
    }
    return max((x**i * (1 - x) ** j, x) for x in tried)


def beta_prior(page):
    (n, k), (a, b) = map(int, trials(page)), map(int, find(r"Beta\(#, #\)", page.text))
    return peak(a + k - 1, b + n - k - 1)[1], [
        ("MEAN_AND_PEAK", beta.mean(a + k, b + n - k)),
        ("MAP_AND_MLE", Fraction(k, n)),
        ("NO_UPDATE", peak(a - 1, b - 1)[1]),
        *[("SMOOTHED_TOTAL", peak(a + k - 1, b + n - 1)[1])] * (k > 0),
    ]


def parameters(page):
    classes, n, k = find(r"into # \w+.* observe # features, each with #", page.text)
    naive, full = classes * n * (k - 1) + classes - 1, classes * k**n - 1
    key, other, cells = (naive, full, n * k) if "naive" in page.text else (full, naive, k**n)
    likelihoods = key - (classes - 1)
    return key, [
        ("OTHER_MODEL", other),
        ("SUM_TO_ONE", classes * (cells + 1)),
        ("SUM_TO_ONE", classes * (cells + 1) - 1),
        ("SUM_TO_ONE", likelihoods + classes),
        ("PART_OF_MODEL", likelihoods),
        ("PART_OF_MODEL", likelihoods / classes + classes - 1),
    ]


def costs(page):
    (prior, rate, flag_it, miss), (other_prior, other_rate, alarm, pass_it) = page.rows
    assert (flag_it, pass_it, prior + other_prior) == (0, 0, 1)
    joint, other_joint = prior * rate, other_prior * other_rate
    p = share([joint, other_joint])
    return min(p * miss, (1 - p) * alarm), [
        ("MOST_PROBABLE", p * miss if p < 0.5 else (1 - p) * alarm),
        ("LOSS_BY_PRIOR", min(prior * miss, other_prior * alarm)),
        ("LOSS_BY_LIKELIHOOD", min(rate * miss, other_rate * alarm)),
        ("COSTS_SWAPPED", min(p * alarm, (1 - p) * miss)),
        ("JOINT", min(joint * miss, other_joint * alarm)),
    ]


SOLVERS = {
    "frequencies": frequencies,
    "joint_table": joint_table,
    "total_probability": total_probability,
    "categorical": categorical,
    "variance": estimating_a_variance,
    "gaussian": gaussian,
    "two_features": two_features,
    "smoothing": smoothing,
    "odds": odds,
    "logs": logs,
    "confusion": confusion,
    "mle": mle,
    "map": beta_prior,
    "parameters": parameters,
    "costs": costs,
}


def solve(topic, page):
    return SOLVERS[topic](Printed(page))
