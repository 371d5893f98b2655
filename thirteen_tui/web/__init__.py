"""The way in by browser: one page, and a WebSocket to the same app. docs/web.md is the manual."""
