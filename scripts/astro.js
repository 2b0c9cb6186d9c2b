// Astro's own command line, with its telemetry off.
process.env.ASTRO_TELEMETRY_DISABLED = '1';

// Astro would drop a path here in silence, and every canonical link with it.
const { SITE_URL } = process.env;
if (!SITE_URL) delete process.env.SITE_URL;
else if (!/^https?:\/\/[^/?#\s]+\/?$/.test(SITE_URL)) {
  console.error(
    `SITE_URL is ${SITE_URL}, but must be an origin, such as https://example.com.\n` +
      'Give a path in SITE_BASE, such as SITE_BASE=/course/.',
  );
  process.exit(2);
}

await import('../node_modules/astro/bin/astro.mjs');
