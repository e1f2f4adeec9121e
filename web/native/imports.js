// The functions of imports.hpp. Each hands over to the `host` that web/core.js gives the module.
addToLibrary({
  browser_edit_text__deps: ['$UTF8ToString', '$stringToNewUTF8'],
  browser_edit_text: (request) =>
    stringToNewUTF8(JSON.stringify(Module.host.editText(JSON.parse(UTF8ToString(request))))),

  browser_run_command: (command, argument) => Module.host.runCommand(UTF8ToString(command), UTF8ToString(argument)),

  browser_measure_glyph: (character, pixels, bold) => Module.host.measureGlyph(character, pixels, bold !== 0),

  browser_draw_glyph: (character, pixels, bold, alpha, width, height, left, baseline) => {
    const drawn = Module.host.drawGlyph(character, pixels, bold !== 0, { width, height, left, baseline });
    HEAPU8.set(drawn, alpha);
  },
});
