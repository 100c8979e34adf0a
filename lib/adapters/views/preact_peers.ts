// Loaded up front: with no lock file, Deno cannot find these two, which are each other's peers, from a later import.
import "preact/jsx-runtime";
import "preact-render-to-string";
