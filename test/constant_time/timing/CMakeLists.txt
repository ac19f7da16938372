add_host(fastec-timing timing.c welch.c)
target_link_libraries(fastec-timing PRIVATE m)
set_target_properties(fastec-timing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
