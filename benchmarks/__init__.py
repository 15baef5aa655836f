"""Each module here is one benchmark: a function run(bench) that reports its figures."""
