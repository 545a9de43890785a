apiVersion: v2
name: evalgap
description: An LLM proxy that tells you whether your model is as safe in production as it was in your evals.
type: application
version: 0.1.0
appVersion: 0.1.0
# For native sidecars, and for preStop's sleep.
kubeVersion: ">=1.30.0-0"
