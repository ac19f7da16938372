# The manual and the recipes, and what CPack makes: a Debian package and a source archive. Neither
# has a script or a file under /etc, so installing changes no configuration.

install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(FILES test/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/test)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN quickstart EXCLUDE
        PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fastec maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Makes X25519, Ed25519, ECDSA, ECDH and DSA faster in unmodified programs, and
adds the GLS254 and EAC key exchanges. It stays off until a config turns it on:
see fastec(1).")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME fastec-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)
string(REGEX REPLACE "[][^$.*+?()|\\]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][^$.*+?()|\\]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source}/(build[^/]*|\\.git|\\.[a-z]+_cache)(/|$)"
    "^${binary}(/|$)" "/__pycache__(/|$)")
include(CPack)
