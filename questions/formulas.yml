# The formula sheet. Each entry names a cell, and rows of it, as a slide's @equations does.
# Put quotes round an id that is all digits.

Least squares:
  - {name: The squared error, chapter: 01-residuals, cell: 57124ecc}
  - {name: The residual vector, chapter: 02-projection, cell: e1b7e2d6, rows: "2"}
  - {name: The normal equation, chapter: 02-projection, cell: f74ac7db, rows: "1"}
  - {name: The weights and the projection, chapter: 02-projection, cell: fa244ef3, rows: "1-2"}
  - {name: The slope of a line through the origin, chapter: 03-hookes-law, cell: ec364634, rows: "2"}
  - {name: A line passes through the means, chapter: 04-intercept, cell: cc9380ee, rows: "2"}
  - {name: A prediction's distance from the mean, chapter: 04-intercept, cell: frommean, rows: "2"}

Standardising and assessing:
  - {name: Standardising, chapter: 05-data-matrix, cell: fce2d70c}
  - {name: Correlation, chapter: 05-data-matrix, cell: f91a367a}
  - {name: A weight in its original units, chapter: 05-data-matrix, cell: 044d93da, rows: "1"}
  - {name: The RMS error, chapter: 06-assessment, cell: c3d4c0e4, rows: "1"}
  - {name: $R^2$, chapter: 06-assessment, cell: d2055f59}

Lines and curves:
  - {name: The normal equation of a line, chapter: 07-calculus, cell: "02455134"}
  - {name: The slope of a line, chapter: 07-calculus, cell: d3b6bd81, rows: "2"}
  - {name: The intercept of a line, chapter: 07-calculus, cell: "92038545", rows: "2"}
  - {name: The gradient of the loss, chapter: 08-line-fitting, cell: d4e67f71}
  - {name: A step of gradient descent, chapter: 08-line-fitting, cell: d72c5d42}
  - {name: A sum of harmonics, chapter: 09-fourier, cell: 8404d374, rows: "2"}
  - {name: "A Fourier coefficient, on even samples of a period, for $k < N/2$", chapter: 09-fourier, cell: c7d41f92}
  - {name: A shifted sine, chapter: 09-fourier, cell: cf1c775b}
  - {name: The inner product of two functions, chapter: 10-legendre, cell: 86c4d15e}
  - {name: The condition number, chapter: 10-legendre, cell: 968167e5}

Coefficients and inference:
  - {name: Ridge regression, chapter: 11-coefficients, cell: 59d6e07d}
  - {name: The variance of a slope with one column, chapter: 12-inference, cell: c41f9e62, rows: "3"}
  - {name: The covariance matrix of the estimates, chapter: 12-inference, cell: d6e8afc2, rows: "2"}
  - {name: The estimated variance of the noise, chapter: 12-inference, cell: 37656f13}
  - {name: A confidence interval, chapter: 12-inference, cell: 8b81c021}
  - {name: The t test, chapter: 13-testing, cell: 24587fa7}
  - {name: The F test, chapter: 13-testing, cell: 59678fc2}
  - {name: Two standardised columns with correlation r, chapter: 13-testing, cell: 1ff5d681, rows: "2"}

Orthogonal columns:
  - {name: The coefficients of orthonormal columns, chapter: 14-orthogonal, cell: 0b8bf371, rows: "2"}
  - {name: The loss with orthonormal columns, chapter: 14-orthogonal, cell: e0fc7303, rows: "3"}
  - {name: The singular value decomposition, chapter: 15-pca, cell: 5b812e5c, rows: "2"}
  - {name: Least squares by the SVD, chapter: 15-pca, cell: 92bfe3e6}

In practice:
  - {name: "With an interaction, the line for d = 1", chapter: 17-building-a-model, cell: 5cb73719, rows: "2"}
  - {name: A line in the logarithms is a power law, chapter: 17-building-a-model, cell: "59147181", rows: "1-2"}
  - {name: "Bias, noise and variance", chapter: 18-model-choice, cell: fec05027}
  - {name: Adjusted $R^2$, chapter: 18-model-choice, cell: 17dd6010}
  - {name: Ridge regression in one singular direction, chapter: 19-shrinkage, cell: cfc1c173}
  - {name: The lasso's loss, chapter: 19-shrinkage, cell: 9c490610}
  - {name: "Leverage in a line, where $S$ adds up the squared distances from $\\bar x$", chapter: 20-diagnostics, cell: 6bf13939}
  - {name: "The residual from $u$, the other rows' prediction", chapter: 20-diagnostics, cell: 109af2d9, rows: "2"}
  - {name: Cook's distance, chapter: 20-diagnostics, cell: cbae38b7}
  - {name: Leaving out a column, chapter: 21-cause, cell: 501a7b97, rows: "3"}
  - {name: Least squares by QR, chapter: 22-numerics, cell: 594d1eeb}
