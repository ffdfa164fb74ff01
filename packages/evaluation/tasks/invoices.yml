language: python
expect: fixed
why: Two causes. A Decimal is made from a float, and Decimal's default rounding is not the one that the README states.
description: Compute tax with Decimal
base:
  README.md: |
    Tax is rounded to the cent for each line. Half a cent goes up.
  billing/rates.py: |
    RATES = {"standard": 0.19, "reduced": 0.07, "transport": 0.15}
  billing/tax.py: |
    from billing.rates import RATES


    def tax(amount, kind):
        return f"{float(amount) * RATES[kind] + 1e-9:.2f}"
  tests/test_tax.py: |
    import unittest

    from billing.tax import tax


    class TaxTest(unittest.TestCase):
        def test_standard(self):
            self.assertEqual(tax("100.00", "standard"), "19.00")

        def test_bus_ticket(self):
            self.assertEqual(tax("2.50", "transport"), "0.38")
change:
  billing/tax.py: |
    from decimal import Decimal

    from billing.rates import RATES

    CENT = Decimal("0.01")


    def tax(amount, kind):
        return str((Decimal(amount) * Decimal(RATES[kind])).quantize(CENT))
reference:
  billing/tax.py:
    - ["import Decimal", "import ROUND_HALF_UP, Decimal"]
    - ["Decimal(RATES[kind])).quantize(CENT)", "Decimal(str(RATES[kind]))).quantize(CENT, ROUND_HALF_UP)"]
shallow:
  billing/tax.py:
    - ["RATES[kind]", "str(RATES[kind])"]
hidden: |
  from billing.tax import tax


  class Check(unittest.TestCase):
      def test_every_half_cent_goes_up(self):
          for kind, percent in (("standard", 19), ("reduced", 7), ("transport", 15)):
              for cents in range(1000):
                  self.assertEqual(tax(f"{cents / 100:.2f}", kind), f"{(cents * percent + 50) // 100 / 100:.2f}")
