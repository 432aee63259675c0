benchmarks += {}
