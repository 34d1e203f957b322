# Writes FILES into OUTPUT as the table that src/host/shipped.h declares.

set(table "")
foreach(path IN LISTS FILES)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND table "  {\"${path}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"host/shipped.h\"\n\nconst eco_shipped_file eco_shipped_files[] = {\n${table}  {0}};\n")
