# The smaller network, for speed at some cost in accuracy: fanpose detect --config fast
model:
  network: ../models/blazepose-full.yaml
