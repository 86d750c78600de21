// Puts the data into the page that the build bundled from web/.
#include "viz/page.h"

#include <zlib.h>

#include "support/base_digits.h"
#include "viz/report.h"
#include "viz/trace_json.h"

namespace seafan {

// Defined by the file that cmake/EmbedViewer.cmake writes.
std::string_view viewer_html();

namespace {

// Base 64 holds no character that means anything to HTML, whatever the program's text has.
std::string data_element(const std::string& attribute, const std::string& json) {
  uLongf size = compressBound(json.size());
  std::vector<Bytef> packed(size);
  SEAFAN_CHECK(compress(packed.data(), &size, reinterpret_cast<const Bytef*>(json.data()), json.size()) == Z_OK);
  std::string text((size + 2) / 3 * 4, '=');
  write_digits<6>({packed.data(), size}, kBase64, text.data());
  return "<script type=\"text/plain\" " + attribute + ">" + text + "</script>\n";
}

}  // namespace

void Page::add(const Trace& trace) {
  elements_[trace.id] = data_element("data-compilation=\"" + std::to_string(trace.id) + '"', compact_json(trace));
}

std::string Page::html(const RunReport* report) const {
  constexpr std::string_view kMarker = "<!-- data -->";
  std::string data = report ? data_element("id=\"report\"", report_json(*report, /*is_for_viewer=*/true)) : "";
  for (const auto& [id, element] : elements_) data += element;
  std::string page(viewer_html());
  return page.replace(page.find(kMarker), kMarker.size(), data);
}

}  // namespace seafan
