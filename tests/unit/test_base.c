/* Numbers as text, sorting, double-precision maths and random numbers, against the C library. */
#include "support.h"

#include <locale.h>

#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "base/sort.h"
#include "report/writer.h"

TEST(numbers_read_back_exactly) {
  seed_random(1);
  for (int i = 0; i < 100000; i++) {
    double value = random_between(-1, 1) * pow(10, random_between(-12, 14)), scanned;
    assert_true(strtof(eco_float_text((float)value).text, NULL) == (float)value);
    eco_digits text = eco_double_text(fabs(value));
    assert_int_equal(eco_number_scan(text.text, &scanned), strlen(text.text));
    assert_true(scanned == fabs(value) && strtod(text.text, NULL) == scanned);
  }
}

TEST(numbers_are_written_plainly) {
  assert_string_equal(eco_float_text(0.1F).text, "0.1");
  assert_string_equal(eco_float_text(-2048).text, "-2048");
  assert_string_equal(eco_float_text(-0.0F).text, "0");
  assert_string_equal(eco_double_text(0.00025).text, "0.00025");
  assert_string_equal(eco_double_text(1.5e-9).text, "1.5e-9");
  assert_string_equal(eco_number_text(999.96, 4).text, "1000");
  assert_string_equal(eco_integer_text(INT64_MIN).text, "-9223372036854775808");
}

/* tests/CMakeLists.txt builds the locale, where the machine has the means to. */
TEST(a_decimal_comma_locale_changes_nothing) {
  if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
  char native[16];
  snprintf(native, sizeof native, "%.1f", 2.5);
  eco_digits ours = eco_number_text(2.5, 6), tiny = eco_float_text(2.5e-9F);
  trial t = start(1, "species: {a: {count: 1, traits: {size: 2.5 cm}}}");
  setlocale(LC_ALL, "C");
  assert_string_equal(native, "2,5");
  assert_string_equal(ours.text, "2.5");
  assert_null(strchr(tiny.text, ','));
  assert_near(column_of(t, "a", "size")[0], 0.025, 1e-8);
}

TEST(sorting_is_ordered_and_stable) {
  static eco_keyed_row items[5000], spare[5000];
  seed_random(2);
  for (int round = 0; round < 300; round++) {
    int count = random_below(round % 2 ? 5000 : 40);
    double span = pow(2, random_between(0, 32)), skew = random_between(1, 12);
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
      items[i] = (eco_keyed_row){(uint32_t)(pow(random_between(0, 1), skew) * span), (uint32_t)i};
      sum += eco_combine(items[i].key, items[i].row);
    }
    eco_sort_rows(items, spare, count);
    for (int i = 0; i < count; i++) sum -= eco_combine(items[i].key, items[i].row);
    assert_int_equal(sum, 0);
    for (int i = 1; i < count; i++)
      assert_true(items[i - 1].key < items[i].key ||
                  (items[i - 1].key == items[i].key && items[i - 1].row < items[i].row));
  }
}

TEST(double_maths_matches_the_c_library) {
  seed_random(3);
  for (int i = 0; i < 50000; i++) {
    double x = random_between(-300, 300), y = random_between(-300, 300), positive = exp(x);
    assert_near(eco_exp(x) / positive, 1, 1e-15);
    assert_near(eco_log(positive), log(positive), 1e-15 * fabs(x));
    assert_near(eco_sin(x), sin(x), 1e-15);
    assert_near(eco_cos(x), cos(x), 1e-15);
    assert_near(eco_atan2(y, x), atan2(y, x), 2e-15);
    assert_near(eco_pow(fabs(y), x / 100) / pow(fabs(y), x / 100), 1, 2e-14);
  }
  assert_true(eco_pow(10, 3) == 1000 && eco_pow(-2, 3) == -8 && eco_pow(0, 0) == 1);
  assert_true(isnan(eco_log(-1)) && isinf(eco_log(0)) && eco_exp(-1000) == 0);
}

/* Pairs of draws from neighbouring ids, ticks, seeds and rules must fill a grid evenly. With 255
 * degrees of freedom, chi-squared lies between 160 and 380 all but once in a million times. */
TEST(neighbouring_counters_give_independent_draws) {
  enum { DRAWS = 256000 };
  for (int differs = 0; differs < 4; differs++) {
    int cells[256] = {0};
    for (uint32_t i = 0; i < DRAWS; i++) {
      uint32_t bits[2];
      for (uint32_t side = 0; side < 2; side++) {
        uint64_t counters[] = {2 * (uint64_t)(i % 500), 2 * (uint64_t)(i / 500), 7, 9};
        counters[differs] += side;
        bits[side] = eco_random_bits(
            eco_combine(eco_random_moment(counters[2], (int64_t)counters[1]), counters[3]),
            (uint32_t)counters[0]);
      }
      cells[(bits[0] >> 28) * 16 + (bits[1] >> 28)]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < 256; i++) chi_squared += pow(cells[i] - DRAWS / 256.0, 2) / (DRAWS / 256.0);
    assert_near(chi_squared, 270, 110);
  }
}

static bool collect(void *context, const char *bytes, size_t size) {
  return strncat(context, bytes, size);
}

static const char *written(void (*write)(eco_writer *, const char *), const char *text) {
  static eco_writer writer;
  static char result[256];
  result[0] = '\0';
  eco_writer_open(&writer, collect, result);
  write(&writer, text);
  eco_writer_flush(&writer);
  return result;
}

TEST(text_is_escaped_once) {
  assert_string_equal(written(eco_write_csv, "plain"), "plain");
  assert_string_equal(written(eco_write_csv, "a, \"b\""), "\"a, \"\"b\"\"\"");
  assert_string_equal(written(eco_write_csv, "=1+1"), "'=1+1");
  assert_string_equal(written(eco_write_csv, "'=q"), "''=q");
  assert_string_equal(written(eco_write_csv, "'-5"), "'-5");
  assert_string_equal(written(eco_write_csv, "-2.5"), "-2.5");
  assert_string_equal(written(eco_write_html, "<é & \"x\">\xff"), "&lt;é &amp; &quot;x&quot;&gt;?");
}

RUN_TESTS(CASE(numbers_read_back_exactly), CASE(numbers_are_written_plainly),
          CASE(a_decimal_comma_locale_changes_nothing), CASE(sorting_is_ordered_and_stable),
          CASE(double_maths_matches_the_c_library),
          CASE(neighbouring_counters_give_independent_draws), CASE(text_is_escaped_once))
