# What makes the course yours. docs/publishing.md explains each setting.
title: "Linear Regression: Fitting and Representation"
instructor: ""

# Addresses, each beginning with https://, or left empty.
repository: ""
site: ""
jupyterhub: ""

# With `make site WEEK=5` and a delay of 2, only weeks 1 to 3 show their solutions.
solutions_delay: 0

# A chapter or an assignment that no week lists is not published.
weeks:
  - chapters: [primer, 1, 2]
  - chapters: [3, 4]
    homework: [hw1]
  - chapters: [5, 6]
  - chapters: [7, eigenvectors, 8]
    homework: [hw2]
  - chapters: [9, 10]
    homework: [hw3]
  - chapters: [11, chance, 12]
    homework: [hw4]
  - chapters: [13, 14]
    homework: [hw5]
  - chapters: [15, 16]
  - chapters: [17, 18]
    homework: [hw6]
  - chapters: [19, 20]
  - chapters: [21, 22]
    homework: [hw7]
  - chapters: [23, 24]
    homework: [project]
