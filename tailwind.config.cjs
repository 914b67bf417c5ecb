module.exports = { content: ['./popup/**/*.tsx'], darkMode: 'media' }
