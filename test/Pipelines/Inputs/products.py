"""Prints a program of 40 matrix products, in `functions` or all in `main`."""

import sys

PRODUCT = """
  for (int i = 0; i < n; i = i + 1)
    for (int j = 0; j < n; j = j + 1)
      for (int k = 0; k < n; k = k + 1)
        c[i][j] = c[i][j] + a[i][k] * b[k][j];
  putfarray(n, c[n]); getfarray(a[n]); getfarray(b[n]);
"""

print("float a[99][99], b[99][99], c[99][99];")
steps = [PRODUCT] * 40
if sys.argv[1] == "functions":
    for i, step in enumerate(steps):
        print(f"void step{i}(int n) {{{step}}}")
        steps[i] = f"step{i}(n);"
print("int main() { int n = getint();", *steps, "}")
