Checks: >
  bugprone-*, cert-*, clang-analyzer-*, modernize-*, performance-*, portability-*,
  -bugprone-easily-swappable-parameters, -bugprone-exception-escape, -modernize-use-trailing-return-type
WarningsAsErrors: "*"
HeaderFilterRegex: rectangles_kit
