// Arithmetic for IntInf, in place on ML sequences (see lib/basis/number/big.sml).
//
// A number is a sign word, 1 if negative, followed by the limbs of its magnitude. An operand has
// at least one limb, and no leading zero unless it is zero. A result has the room that its function
// states; all of it is written, and the caller trims it. A name that starts with __gmp makes the
// compiler link GMP.

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

_Static_assert(GMP_NUMB_BITS == 64, "an IntInf limb is a 64-bit word");

typedef mp_limb_t limb;

static void *resize_scratch(void *block, size_t before, size_t after) {
  rt_count_scratch(before, after);
  block = realloc(block, after);
  if (!block) rt_out_of_memory();
  return block;
}

static void *new_scratch(size_t bytes) { return resize_scratch(NULL, 0, bytes); }

static void free_scratch(void *block, size_t bytes) {
  rt_count_scratch(bytes, 0);
  free(block);
}

typedef struct {
  void *(*allocate)(size_t);
  void *(*resize)(void *, size_t, size_t);
  void (*release)(void *, size_t);
} Allocator;

// GMP's own allocator knows no limit, and aborts when it fails. It is replaced only for the length of an
// operation, since the program's C code may use GMP too.
static Allocator begin_scratch(void) {
  Allocator theirs;
  mp_get_memory_functions(&theirs.allocate, &theirs.resize, &theirs.release);
  mp_set_memory_functions(new_scratch, resize_scratch, free_scratch);
  return theirs;
}

static void end_scratch(const Allocator *theirs) { mp_set_memory_functions(theirs->allocate, theirs->resize, theirs->release); }

// Holds to the end of the block.
#define USES_SCRATCH __attribute__((cleanup(end_scratch), unused)) const Allocator theirs = begin_scratch()

// Up to so many limbs, GMP multiplies and divides with scratch space on the stack.
enum { SHORT_OPERAND = 256 };

static void add_to_larger(limb *r, limb sign, const limb *a, int64_t an, const limb *b, int64_t bn, bool opposite) {
  r[0] = sign;
  limb carry = opposite ? mpn_sub_n(r + 1, a + 1, b + 1, bn) : mpn_add_n(r + 1, a + 1, b + 1, bn);
  int64_t i = bn + 1;
  for (; carry && i <= an; i++) {
    r[i] = opposite ? a[i] - 1 : a[i] + 1;
    carry = (opposite ? a[i] : r[i]) == 0;
  }
  if (i <= an) memcpy(r + i, a + i, (an + 1 - i) * sizeof(limb));
  r[an + 1] = carry;
}

// a + b, or a - b if negate; r has max(an, bn) + 1 limbs.
void __gmp_basalt_add(limb *r, const limb *a, int64_t an, const limb *b, int64_t bn, int32_t negate) {
  limb b_sign = b[0] ^ (negate != 0);
  bool opposite = a[0] != b_sign;
  if (an > bn || (an == bn && (!opposite || mpn_cmp(a + 1, b + 1, an) >= 0)))
    add_to_larger(r, a[0], a, an, b, bn, opposite);
  else
    add_to_larger(r, b_sign, b, bn, a, an, opposite);
}

static void multiply(limb *r, const limb *a, int64_t an, const limb *b, int64_t bn) {
  if (a == b)
    mpn_sqr(r, a, an);
  else
    mpn_mul(r, a, an, b, bn);
}

// r has an + bn limbs.
void __gmp_basalt_multiply(limb *r, const limb *a, int64_t an, const limb *b, int64_t bn) {
  if (an < bn) {
    __gmp_basalt_multiply(r, b, bn, a, an);
    return;
  }
  r[0] = a[0] ^ b[0];
  if (bn == 1) {
    r[an + 1] = mpn_mul_1(r + 1, a + 1, an, b[1]);
  } else if (an <= SHORT_OPERAND) {
    multiply(r + 1, a + 1, an, b + 1, bn);
  } else {
    USES_SCRATCH;
    multiply(r + 1, a + 1, an, b + 1, bn);
  }
}

// Rounds to zero; an >= bn, q has an - bn + 1 limbs and r has bn.
void __gmp_basalt_quot_rem(limb *q, limb *r, const limb *a, int64_t an, const limb *b, int64_t bn) {
  q[0] = a[0] ^ b[0];
  r[0] = a[0];
  if (an <= SHORT_OPERAND) {
    mpn_tdiv_qr(q + 1, r + 1, 0, a + 1, an, b + 1, bn);
  } else {
    USES_SCRATCH;
    mpn_tdiv_qr(q + 1, r + 1, 0, a + 1, an, b + 1, bn);
  }
}

// As quot_rem, without the remainder.
void __gmp_basalt_quot(limb *q, const limb *a, int64_t an, const limb *b, int64_t bn) {
  enum { short_divisor = 16 };
  if (bn <= short_divisor) {
    limb r[short_divisor + 1];
    __gmp_basalt_quot_rem(q, r, a, an, b, bn);
    return;
  }
  // Only the mpz interface can skip the remainder, which for a long divisor is most of the work.
  USES_SCRATCH;
  mpz_t dividend, divisor, quotient;
  mpz_init(quotient);
  mpz_tdiv_q(quotient, mpz_roinit_n(dividend, a + 1, an), mpz_roinit_n(divisor, b + 1, bn));
  q[0] = a[0] ^ b[0];
  q[an - bn + 1] = 0; // the quotient is at most one limb shorter than its room
  memcpy(q + 1, mpz_limbs_read(quotient), mpz_size(quotient) * sizeof(limb));
  mpz_clear(quotient);
}

// r has max(an, bn) limbs.
void __gmp_basalt_gcd(limb *r, const limb *a, int64_t an, const limb *b, int64_t bn) {
  USES_SCRATCH;
  mpz_t x, y, gcd;
  mpz_init(gcd);
  mpz_gcd(gcd, mpz_roinit_n(x, a + 1, an), mpz_roinit_n(y, b + 1, bn));
  memset(r, 0, (1 + (an > bn ? an : bn)) * sizeof(limb));
  memcpy(r + 1, mpz_limbs_read(gcd), mpz_size(gcd) * sizeof(limb));
  mpz_clear(gcd);
}

// The magnitude of a, modulo divisor.
limb __gmp_basalt_rem_limb(const limb *a, int64_t an, limb divisor) { return mpn_mod_1(a + 1, an, divisor); }

// Converts between a magnitude and two's complement, a limb at a time from the lowest.
typedef struct {
  limb mask, carry;
} negation;

static negation negate_if(limb sign) { return (negation){-sign, sign}; }

static limb next_limb(negation *n, limb x) {
  x = (x ^ n->mask) + n->carry;
  n->carry &= x == 0;
  return x;
}

static limb combine(char op, limb x, limb y) { return op == '&' ? x & y : op == '|' ? x | y : x ^ y; }

// Carries end at the first limb that is not zero. From there on, the loops are simple enough for vector instructions.
__attribute__((always_inline)) static inline void bitwise(limb *restrict r, int64_t rn, const limb *a, int64_t an,
                                                          const limb *b, int64_t bn, char op) {
  r[0] = combine(op, a[0], b[0]);
  negation of_a = negate_if(a[0]), of_b = negate_if(b[0]), of_r = negate_if(r[0]);
  int64_t i = 1;
  for (; i <= rn && (of_a.carry | of_b.carry | of_r.carry); i++) {
    limb x = next_limb(&of_a, i <= an ? a[i] : 0), y = next_limb(&of_b, i <= bn ? b[i] : 0);
    r[i] = next_limb(&of_r, combine(op, x, y));
  }
  for (; i <= bn; i++) r[i] = combine(op, a[i] ^ of_a.mask, b[i] ^ of_b.mask) ^ of_r.mask;
  for (; i < rn; i++) r[i] = combine(op, a[i] ^ of_a.mask, of_b.mask) ^ of_r.mask;
  if (i == rn) r[i] = 0;
}

// a & b, a | b or a ^ b, in two's complement; an >= bn.
// r has rn = an + 1 limbs, or bn + 1 if b's sign decides all the bits above.
void basalt_bigint_bitwise(limb *r, int64_t rn, const limb *a, int64_t an, const limb *b, int64_t bn, char op) {
  if (op == '&')
    bitwise(r, rn, a, an, b, bn, '&');
  else if (op == '|')
    bitwise(r, rn, a, an, b, bn, '|');
  else
    bitwise(r, rn, a, an, b, bn, '^');
}

// r has an + count / 64 + 1 limbs.
void __gmp_basalt_shift_left(limb *r, const limb *a, int64_t an, uint64_t count) {
  uint64_t zeros = count / 64, bits = count % 64;
  r[0] = a[0];
  memset(r + 1, 0, zeros * sizeof(limb));
  limb *high = r + 1 + zeros;
  if (bits == 0) {
    memcpy(high, a + 1, an * sizeof(limb));
    high[an] = 0;
  } else {
    high[an] = mpn_lshift(high, a + 1, an, bits);
  }
}

// Rounds down; count / 64 < an, and r has an - count / 64 + 1 limbs.
void __gmp_basalt_shift_right(limb *r, const limb *a, int64_t an, uint64_t count) {
  int64_t dropped = count / 64, bits = count % 64, kept = an - dropped;
  r[0] = a[0];
  if (bits == 0)
    memcpy(r + 1, a + 1 + dropped, kept * sizeof(limb));
  else
    mpn_rshift(r + 1, a + 1 + dropped, kept, bits);
  bool rounds_away = a[0] && mpn_scan1(a + 1, 0) < count;
  r[kept + 1] = rounds_away ? mpn_add_1(r + 1, r + 1, kept, 1) : 0;
}

// Writes the numeral of a, which is not zero, and gives its length.
// text has room for any number of an limbs, and two more characters.
int64_t __gmp_basalt_format(char *text, const limb *a, int64_t an, int64_t base) {
  USES_SCRATCH;
  limb *scratch = new_scratch((an + 1) * sizeof(limb)); // mpn_get_str destroys its operand
  memcpy(scratch, a + 1, an * sizeof(limb));
  unsigned char *digits = (unsigned char *)text + 1;
  size_t count = mpn_get_str(digits, base, scratch, an), first = 0;
  free_scratch(scratch, (an + 1) * sizeof(limb));

  while (digits[first] == 0)
    first++;
  int64_t length = 0;
  if (a[0])
    text[length++] = '~';
  for (size_t i = first; i < count; i++)
    text[length++] = "0123456789ABCDEF"[digits[i]];
  return length;
}

// Sets the rn limbs of r, but not its sign, from the values of count > 0 digits.
void __gmp_basalt_parse(limb *r, int64_t rn, const unsigned char *digits, int64_t count, int64_t base) {
  USES_SCRATCH;
  int64_t used = mpn_set_str(r + 1, digits, count, base);
  memset(r + 1 + used, 0, (rn - used) * sizeof(limb));
}
