// Real files for tests and benchmarks. They are never in the repository: BINDERY_CORPUS names their folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

/// A doctest case that is skipped when there is no corpus.
#define CORPUS_TEST_CASE(name) TEST_CASE(name* doctest::skip(!bindery::test::has_corpus()))

namespace bindery::test {

bool has_corpus();

/// Empty when there is no corpus.
std::filesystem::path corpus_folder();

/// The files under the corpus, sorted, whose extension is one of these (".n3pmesh"; any case). None given means all.
std::vector<std::filesystem::path> corpus_files(std::initializer_list<std::string_view> extensions = {});

/// The lines of a file of expected values ("n3.jsonl") in BINDERY_EXPECTED, or in `expected` beside the corpus.
/// Empty when there is no such file.
std::vector<std::string> expected_lines(std::string_view name);

/// Throws when the file cannot be read.
std::vector<std::byte> read_file(const std::filesystem::path& path);

} // namespace bindery::test
