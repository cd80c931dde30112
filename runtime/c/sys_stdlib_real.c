// The text of OCaml's floats.
#include "sys.h"

#include <math.h>

#include "decimal.h"

// Writes `count` digits, padded with zeros on either side, with a point after the first `point` of them.
static char *put_digits(char *text, const Decimal *decimal, int point, int64_t count) {
  for (int64_t i = point > 0 ? 0 : point - 1; i < count; i++) {
    if (i == point) *text++ = '.';
    *text++ = i >= 0 && i < decimal->count ? decimal->digits[i] : '0';
  }
  return text;
}

static char *put_exponent(char *text, int exponent) {
  *text++ = 'e', *text++ = exponent < 0 ? '-' : '+';
  exponent = abs(exponent);
  if (exponent >= 100) *text++ = (char)('0' + exponent / 100);
  *text++ = (char)('0' + exponent / 10 % 10), *text++ = (char)('0' + exponent % 10);
  return text;
}

// C's %.*e of a finite magnitude, and its %.*g of anything. Each writes at most 8 bytes more than its precision, and
// gives the length.

int64_t basalt_real_print_e(char *text, double x, int64_t places) {
  Decimal decimal;
  decimal_significant(&decimal, x, places < DECIMAL_DIGITS ? (int)places + 1 : DECIMAL_DIGITS);
  return put_exponent(put_digits(text, &decimal, 1, places + 1), decimal.point - 1) - text;
}

int64_t basalt_real_print_g(char *text, double x, int64_t digits) {
  char *at = text;
  if (signbit(x)) *at++ = '-';
  if (!isfinite(x)) return memcpy(at, isnan(x) ? "nan" : "inf", 3), at + 3 - text;
  Decimal decimal;
  decimal_significant(&decimal, x, (int)digits);
  int count = decimal.count, point = decimal.point;
  if (point < -3 || point > digits) return put_exponent(put_digits(at, &decimal, 1, count), point - 1) - text;
  return put_digits(at, &decimal, point, count > point ? count : point) - text;
}

static bool is_digit(const char *at, const char *end) { return at < end && *at >= '0' && *at <= '9'; }

// Reads the usual kind of numeral, which is short and decimal, several times faster than strtod.
static bool read_usual(const char *at, const char *end, double *result) {
  static const double powers[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  char digits[40];
  if (at == end || end - at > (int64_t)sizeof digits) return false;
  bool negative = *at == '-';
  at += negative;
  int count = 0, point = -1, exponent = 0;
  uint64_t whole = 0;
  for (; at < end; at++) {
    if (is_digit(at, end))
      digits[count++] = *at, whole = 10 * whole + (uint64_t)(*at - '0');
    else if (*at == '.' && point < 0)
      point = count;
    else
      break;
  }
  if (point < 0) point = count;
  if (end - at > 1 && (*at | 32) == 'e') {
    int sign = *++at == '-' ? -1 : 1;
    if ((*at == '-' || *at == '+') && is_digit(at + 1, end)) at++;
    for (; is_digit(at, end) && abs(exponent) < 1000; at++) exponent = 10 * exponent + sign * (*at - '0');
  }
  if (at < end || count == 0) return false;
  // Up to 15 digits and these powers are exact, so their quotient is rounded only once.
  bool exact = count < (int)COUNT(powers) && exponent == 0;
  double magnitude =
      exact ? (double)(int64_t)whole / powers[count - point] : (double)decimal_value(digits, count, point + exponent);
  *result = negative ? -magnitude : magnitude;
  return true;
}

// Gives whether all of the text is a number, apart from its underscores.
int basalt_real_read(const char *text, int64_t length, double *result) {
  if (read_usual(text, text + length, result)) return true;
  char *plain = malloc((size_t)length + 1), *stop = plain, *end;
  if (!plain) return false;
  for (int64_t i = 0; i < length; i++)
    if (text[i] != '_') *stop++ = text[i];
  *stop = 0;
  *result = strtod(plain, &end);
  bool whole = stop > plain && end == stop;
  free(plain);
  return whole;
}
