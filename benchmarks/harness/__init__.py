"""What the benchmarks of the running dashboard share: servers, visitors and a browser."""
