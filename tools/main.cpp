#include <core/code_page.hpp>
#include <core/converter.hpp>
#include <verbs/verbs.hpp>

#include <CLI/CLI.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace bindery::tool {
namespace {

/// The words of one call.
struct Call {
    Settings settings;
    std::string root;
    std::vector<std::string> parameters;
    Paths paths;
    std::string first;
    std::string second;
    std::string to;
    std::string offset;
    bool as_json = false;
    bool as_markdown = false;

    /// Checks the shared options.
    const Settings& settled() {
        settings.root = root;
        if (!settings.profile.empty()) settings.profile = profile_named(settings.profile);
        if (!settings.encoding.empty() && !is_code_page(settings.encoding))
            throw Misuse("unknown encoding " + settings.encoding);
        for (const std::string& assignment : parameters) add_parameter(settings, assignment);
        return settings;
    }
};

void add_converter_options(CLI::App& verb, Settings& settings) {
    for (const Converter& converter : all_converters())
        for (const Option& option : converter.options) {
            std::vector<std::string>& values = settings.extra[option.name];
            if (option.takes == Option::Takes::nothing)
                verb.add_flag_callback(
                    option.name, [&values] { values = {"1"}; }, option.help);
            else if (option.takes == Option::Takes::many)
                verb.add_option(option.name, values, option.help);
            else
                verb.add_option_function<std::string>(
                    option.name, [&values](const std::string& value) { values = {value}; }, option.help);
        }
}

int run(int argc, char** argv) {
    CLI::App app("Reads, checks and converts SEGA NN and Knight Online N3 files.", "bindery");
    app.require_subcommand(1)->fallthrough();
    Call call;
    app.add_option("--profile", call.settings.profile,
                   "The platform, where the file does not say or is to be overruled");
    app.add_option("--param", call.parameters, "NAME=VALUE: a parameter that files do not store")
        ->allow_extra_args(false);
    app.add_option("--encoding", call.settings.encoding,
                   "Of the files' text (default: CP949 for N3, Shift-JIS for NN)");
    app.add_option("--root", call.root, "The game folder, for references");

    std::function<int()> chosen;
    const auto verb = [&](const char* name, const char* help, std::function<int()> action) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&chosen, action] { chosen = action; });
    };
    const auto needs = [](CLI::App& to, const char* name, auto& word) -> CLI::App& {
        return to.add_option(name, word)->required(), to;
    };

    needs(verb("verify", "Read files, rewrite them from their fields, and compare",
               [&] { return verify(call.settled(), call.paths, call.as_json); }),
          "PATH", call.paths)
        .add_flag("--json", call.as_json, "Print one JSON object a file");
    needs(verb("info", "Show a file's format, counts, names and references",
               [&] { return info(call.settled(), call.first); }),
          "FILE", call.first);
    CLI::App& converting = verb("convert", "Convert a file by its extensions, or a whole folder",
                                [&] { return convert(call.settled(), call.first, call.second, call.to); });
    needs(needs(converting, "IN", call.first), "OUT", call.second)
        .add_option("--to", call.to, "The extension of a folder's outputs");
    add_converter_options(converting, call.settings);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : 2;
    }
    const int status = chosen();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Failure("cannot write to standard output");
    return status;
}

} // namespace
} // namespace bindery::tool

int main(int argc, char** argv) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    using namespace bindery::tool;
    try {
        return run(argc, argv);
    } catch (const Misuse& misuse) {
        complain(std::string("bindery: ") + misuse.what());
        return 2;
    } catch (const std::exception& failure) {
        complain(failure.what());
        return 1;
    }
}
