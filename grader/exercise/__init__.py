"""config.yaml and the fixtures in, an Exercise out."""
