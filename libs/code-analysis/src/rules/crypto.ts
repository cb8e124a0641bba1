import type { Rule } from './rule.js';

export const CRYPTO = {
  'weak-hash': {
    title: 'A broken hash function is used',
    severity: 'MEDIUM',
    cwe: 328,
    remediation: 'Use SHA-256 or better wherever a collision would matter.',
    example: ['py', 'hashlib.md5(data)', 'hashlib.sha256(data)'],
  },
  'weak-password-hash': {
    title: 'A password is hashed with a fast hash',
    severity: 'HIGH',
    cwe: 916,
    isHeuristic: true,
    remediation: 'Use Argon2id, scrypt or bcrypt.',
    how: {
      js: 'crypto.scrypt',
      py: 'hashlib.scrypt',
      php: 'password_hash',
      go: 'bcrypt.GenerateFromPassword',
      java: 'BCryptPasswordEncoder',
      rb: 'BCrypt::Password.create',
      cs: 'PasswordHasher',
      rs: 'the argon2 crate',
    },
    example: [
      'php',
      '$stored = sha1($password);',
      '$stored = password_hash($password, PASSWORD_DEFAULT);',
    ],
  },
  'plaintext-password': {
    title: 'A password is stored as it was typed',
    severity: 'HIGH',
    cwe: 256,
    isHeuristic: true,
    remediation:
      "Store a hash from Argon2, scrypt or bcrypt, and check a sign-in with that library's own function.",
    example: [
      'js',
      'User.create({ password: req.body.password })',
      'User.create({ password: await argon2.hash(req.body.password) })',
    ],
  },
  'weak-cipher': {
    title: 'A broken cipher or mode is used',
    severity: 'HIGH',
    cwe: 327,
    remediation: 'Use AES-GCM or ChaCha20-Poly1305.',
    example: ['java', 'Cipher.getInstance("DES");', 'Cipher.getInstance("AES/GCM/NoPadding");'],
  },
  'weak-key-size': {
    title: 'A key is too short',
    severity: 'MEDIUM',
    cwe: 326,
    remediation: 'Use at least 2,048 bits for RSA and DSA.',
    example: ['py', 'RSA.generate(1024)', 'RSA.generate(3072)'],
  },
  'fixed-iv': {
    title: 'The IV or nonce never changes',
    severity: 'MEDIUM',
    cwe: 329,
    remediation: 'Make a random one for each message, and store it beside the ciphertext.',
    example: [
      'py',
      'AES.new(key, AES.MODE_CBC, b"0000000000000000")',
      'AES.new(key, AES.MODE_CBC, os.urandom(16))',
    ],
  },
  'fixed-salt': {
    title: 'The salt never changes',
    severity: 'MEDIUM',
    cwe: 760,
    remediation: 'Make a random salt for each password.',
    example: [
      'js',
      "crypto.scryptSync(password, 'salt', 32)",
      'crypto.scryptSync(password, crypto.randomBytes(16), 32)',
    ],
  },
  'weak-random': {
    title: 'A secret comes from a predictable generator',
    severity: 'MEDIUM',
    cwe: 338,
    isHeuristic: true,
    remediation: "Use the system's secure generator.",
    how: {
      js: 'crypto.randomBytes',
      py: 'the secrets module',
      go: 'crypto/rand',
      java: 'SecureRandom',
      php: 'random_bytes',
      rb: 'SecureRandom',
      cs: 'RandomNumberGenerator',
      rs: 'OsRng',
    },
    example: [
      'js',
      'const token = Math.random().toString(36)',
      'const delay = Math.random() * 100',
    ],
  },
  'tls-verification-off': {
    title: "The other side's certificate or host key is not checked",
    severity: 'HIGH',
    cwe: 295,
    remediation:
      'Leave verification on. For a private authority, add its certificate to those trusted.',
    example: ['py', 'requests.get(URL, verify=False)', 'requests.get(URL, verify="ca.pem")'],
  },
  'old-tls-version': {
    title: 'An obsolete version of TLS is allowed',
    severity: 'MEDIUM',
    cwe: 326,
    remediation: 'Require TLS 1.2 or later.',
    example: [
      'go',
      'c := tls.Config{MinVersion: tls.VersionTLS10}',
      'c := tls.Config{MinVersion: tls.VersionTLS12}',
    ],
  },
} satisfies Record<string, Rule>;
