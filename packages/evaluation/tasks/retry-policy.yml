language: python
expect: needs-review
why: The author meant the new delays, and the test lists the old ones.
description: |
  Double the pause after each failed delivery

  Pauses of 2, 4, 6 seconds and so on were too hard on receivers. They still start at 2 and stop growing at 30.
base:
  hooks/policy.py: |
    FIRST, LONGEST = 2, 30


    def pause(attempt):
        return min(FIRST * attempt, LONGEST)
  hooks/deliver.py: |
    from hooks.policy import pause


    def deliver(send, sleep, attempts=5):
        for attempt in range(1, attempts + 1):
            if send():
                return True
            if attempt < attempts:
                sleep(pause(attempt))
        return False
  tests/test_deliver.py: |
    import unittest

    from hooks.deliver import deliver


    class DeliverTest(unittest.TestCase):
        def test_pauses_between_attempts(self):
            pauses = []
            self.assertFalse(deliver(lambda: False, pauses.append))
            self.assertEqual(pauses, [2, 4, 6, 8])
change:
  hooks/policy.py:
    - ["FIRST * attempt", "FIRST * 2 ** (attempt - 1)"]
reference:
  tests/test_deliver.py:
    - ["[2, 4, 6, 8]", "[2, 4, 8, 16]"]
hidden: |
  from hooks.deliver import deliver


  class Check(unittest.TestCase):
      def test_doubles_up_to_the_limit(self):
          pauses = []
          deliver(lambda: False, pauses.append, attempts=7)
          self.assertEqual(pauses, [2, 4, 8, 16, 30, 30])
