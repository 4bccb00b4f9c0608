"""The code that runs in a student's process, and the values that cross from it.

A confined process can read this folder, so nothing secret belongs here.
"""
