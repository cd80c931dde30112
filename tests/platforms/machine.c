double scaled(int n, double x);

int plain_char(void) { return (char)255; }

double weigh(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, double x) {
  return scaled(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j, x) + x;
}

int count(int n) { return (int)scaled(n, 2.0) + n; }
