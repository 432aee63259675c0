#include <bindery/version.hpp>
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
    std::string words[2];
    std::string to;
    std::string at;
    bool as_json = false;

    std::optional<std::size_t> offset() const {
        return at.empty() ? std::nullopt : std::optional(static_cast<std::size_t>(number_in(at, "--at")));
    }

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
    app.set_version_flag("--version", version);
    Call call;
    app.add_option("--profile", call.settings.profile,
                   "The platform, where the file does not say or is to be overruled");
    app.add_option("--param", call.parameters, "NAME=VALUE: a parameter that files do not store")
        ->allow_extra_args(false);
    app.add_option("--encoding", call.settings.encoding,
                   "Of the files' text (default: CP949 for N3, Shift-JIS for NN)");
    app.add_option("--root", call.root, "The game folder, for references");

    std::function<int(const Settings&)> chosen;
    const auto verb = [&](const char* name, const char* help, std::initializer_list<const char*> words,
                          std::function<int(const Settings&)> action) -> CLI::App& {
        CLI::App& added = *app.add_subcommand(name, help)->callback([&chosen, action] { chosen = action; });
        std::string* next = call.words;
        for (const char* word : words)
            (std::string_view(word) == "PATH" ? added.add_option(word, call.paths) : added.add_option(word, *next++))
                ->required();
        return added;
    };
    const std::string& first = call.words[0];
    const std::string& second = call.words[1];
    using Shared = const Settings&;

    verb("verify", "Read files, rewrite them from their fields, and compare", {"PATH"}, [&](Shared shared) {
        return verify(shared, call.paths, call.as_json);
    }).add_flag("--json", call.as_json, "Print one JSON object a file");
    verb("info", "Show a file's format, counts, names and references", {"FILE"},
         [&](Shared shared) { return info(shared, first); });
    CLI::App& converting = verb("convert", "Convert a file by its extensions, or a whole folder", {"IN", "OUT"},
                                [&](Shared shared) { return convert(shared, first, second, call.to); });
    converting.add_option("--to", call.to, "The extension of a folder's outputs");
    add_converter_options(converting, call.settings);
    verb("check", "Report what would break a game, though the files read", {"PATH"},
         [&](Shared shared) { return check(shared, call.paths); });
    verb("explain", "Show a file's bytes beside the fields that own them", {"FILE"}, [&](Shared shared) {
        return explain(shared, first, call.offset());
    }).add_option("--at", call.at, "Only the byte at this offset");
    verb("diff", "Show the fields in which two files differ", {"A", "B"},
         [&](Shared shared) { return diff(shared, first, second); });
    verb("layout", "Show a format's members and rules, or list the formats", {}, [&](Shared shared) {
        return layout(shared, first);
    }).add_option("FORMAT", call.words[0], "A format, an extension, or all");
    verb("unpack", "Split an AMB, gtt or tct into a folder", {"ARCHIVE", "DIR"},
         [&](Shared shared) { return unpack(shared, first, second); });
    verb("pack", "Join a folder into an AMB, gtt or tct", {"DIR", "ARCHIVE"},
         [&](Shared shared) { return pack(shared, first, second); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : 2;
    }
    const int status = chosen(call.settled());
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
