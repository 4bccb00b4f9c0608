format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/reference/schedule
      - file: book/reference/setup
      - file: book/reference/homework
      - file: book/reference/project
      - file: book/primer
      - file: book/eigenvectors
      - file: book/chance
  - caption: I. Patterns in data
    chapters:
      - file: book/patterns/01-residuals
      - file: book/patterns/02-projection
      - file: book/patterns/03-hookes-law
      - file: book/patterns/04-intercept
      - file: book/patterns/05-data-matrix
      - file: book/patterns/06-assessment
      - file: book/patterns/07-calculus
  - caption: II. Examples
    chapters:
      - file: book/examples/08-line-fitting
      - file: book/examples/09-fourier
      - file: book/examples/10-legendre
      - file: book/examples/11-coefficients
      - file: book/examples/12-inference
      - file: book/examples/13-testing
      - file: book/examples/14-orthogonal
      - file: book/examples/15-pca
      - file: book/examples/16-faces
  - caption: III. In practice
    chapters:
      - file: book/practice/17-building-a-model
      - file: book/practice/18-model-choice
      - file: book/practice/19-shrinkage
      - file: book/practice/20-diagnostics
      - file: book/practice/21-cause
      - file: book/practice/22-numerics
      - file: book/practice/23-your-data
      - file: book/practice/24-case-study
  - caption: Reference
    chapters:
      - file: book/reference/revision
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/lecture-map
      - file: book/reference/corrections
      - file: book/reference/data
      - file: book/reference/api
