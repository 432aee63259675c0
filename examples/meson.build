# Small whole programs, built and run by the tests.
