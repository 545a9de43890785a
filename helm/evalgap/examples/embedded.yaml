# One pod with a volume. Add image.repository.
profile: embedded
secrets:
  name: evalgap
settings:
  upstream: http://model.default.svc:8000
