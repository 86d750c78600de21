// All the viewer's tests, in one start of each browser. Each of these files also runs by itself.
import './compilation.test.mjs';
import './files.test.mjs';
import './library_compilation.test.mjs';
import './library_run.test.mjs';
import './run.test.mjs';
