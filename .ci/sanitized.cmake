# Most of a test's time goes into reading reports, so that part alone is worth optimising.
cmake_language(DEFER CALL target_compile_options blaswatch_core PRIVATE -O1 -Xclang -fno-validate-pch)
# Tests time this stand-in against the BLAS that it wraps, so it must add next to nothing.
cmake_language(DEFER CALL target_compile_options faulty_blas
  PRIVATE -O2 -fno-sanitize=all -Xclang -fno-validate-pch)
