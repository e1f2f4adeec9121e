// What the browser does for the core. imports.js connects these to the page's scripts.
#pragma once

extern "C" {

// Takes a TextRequest and returns a TextReply, both as JSON. The caller frees the reply.
char* browser_edit_text(const char* request);

// One of Shell::commands.
void browser_run_command(const char* command, const char* argument);

// The advance of a character in the system's font, at an em of `pixels`.
float browser_measure_glyph(unsigned character, float pixels, bool bold);

// Fills `alpha`, width × height, with the character drawn from (left, baseline).
void browser_draw_glyph(unsigned character, float pixels, bool bold, unsigned char* alpha, int width, int height,
                        int left, int baseline);
}
