# Linking fastec_curve_list gives a program curve_list.h. Its STANDARD_CURVES(X) has
# X(OpenSSL's name, the usual name, the length in bytes) for each file in instances/curves/.

file(GLOB curve_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine-core/instances/curves/*.ini)
set(list_folder ${PROJECT_BINARY_DIR}/generated/curve_list)
# This changes when a file is removed, which the files' own times cannot show.
file(CONFIGURE OUTPUT ${list_folder}/files.txt CONTENT "${curve_files}\n")

add_custom_command(
  OUTPUT ${list_folder}/curve_list.h
  COMMAND ${FASTEC_PYTHON} -m generate list ${list_folder}
  DEPENDS ${list_folder}/files.txt ${curve_files} ${FASTEC_GENERATORS}
  COMMENT "Listing the standard curves"
  VERBATIM)
add_custom_target(fastec_curve_list_header DEPENDS ${list_folder}/curve_list.h)

add_library(fastec_curve_list INTERFACE)
target_include_directories(fastec_curve_list INTERFACE ${list_folder})
add_dependencies(fastec_curve_list fastec_curve_list_header)
