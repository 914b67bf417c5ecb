module.exports = {
  content: ['./popup/**/*.tsx'],
  darkMode: 'media',
  theme: {
    extend: {
      // The review window is 400 pixels wide, and 200 at a zoom of 200%.
      screens: { roomy: '300px' },
      fontFamily: {
        sans: '-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, "Noto Sans", "Liberation Sans", sans-serif',
      },
    },
  },
}
