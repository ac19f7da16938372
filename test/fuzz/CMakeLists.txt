# libFuzzer targets. Each loads the module, which counts its branches in a build with FASTEC_FUZZ.

target_compile_options(fastec_provider PRIVATE -fsanitize-coverage=trace-cmp)
foreach(name handshake key_files key_tables parameters points signatures)
  add_host(fuzz_${name} ${name}.c fuzz.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE m)
  set_target_properties(fuzz_${name} PROPERTIES ENABLE_EXPORTS ON)
endforeach()
