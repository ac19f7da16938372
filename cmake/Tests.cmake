# Lets ctest run each folder of tests that this build serves. The tests' tools come first.

enable_testing()
set(venv ${PROJECT_BINARY_DIR}/venv)
add_test(NAME tools COMMAND ${PROJECT_SOURCE_DIR}/tools/setup test ${venv})
set_tests_properties(tools PROPERTIES FIXTURES_SETUP tools)

if(FASTEC_TAINT)
  set(folders constant_time/taint)
elseif(FASTEC_PROVIDER AND NOT FASTEC_CHECK AND NOT FASTEC_TABLES STREQUAL none)
  set(folders core generate provider differential command host bench tree)
else()
  set(folders core)
endif()
set(chosen "not other_openssl")
if(FASTEC_CHECK)
  set(chosen "not optimised")
endif()

foreach(folder IN LISTS folders)
  add_test(NAME ${folder} COMMAND ${venv}/bin/python -m pytest -q -n auto -m "${chosen}" test/${folder}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES FIXTURES_REQUIRED tools
                       ENVIRONMENT FASTEC_BUILD=${PROJECT_BINARY_DIR})
endforeach()
