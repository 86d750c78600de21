# Run with -P beside the viewer's bundles: fills them into TEMPLATE, and writes the page as HTML and as C++.

file(READ main.js SCRIPT)
file(READ style.css STYLE)
file(READ rules.json RULES)
file(READ ${TEMPLATE} page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE viewer.html "${page}")
file(WRITE viewer_html.cpp "#include <string_view>
namespace seafan {
std::string_view viewer_html() { return R\"embedded(${page})embedded\"; }
}  // namespace seafan
")
