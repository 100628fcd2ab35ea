"""Games as environments: the contract, the engine, scenarios and library adapters."""
