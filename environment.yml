# The set-up that needs no root: these two have no Linux wheels, and pip installs the rest.
name: costbowl
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pycairo=1.29.2
  - manimpango=0.7.0
