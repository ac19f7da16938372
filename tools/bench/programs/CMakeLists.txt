add_subdirectory(.. ${PROJECT_BINARY_DIR}/tools/bench/all)
