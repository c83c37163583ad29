import './harness.js'

// Import this before the clients, for requests that must get past the guard on placeholder keys.
for (const name of ['OPENAI', 'ANTHROPIC', 'GEMINI', 'GOOGLE_GENERATIVE_AI'])
  process.env[`${name}_API_KEY`] = 'test-key'
